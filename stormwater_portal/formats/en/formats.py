DATE_FORMAT = "l, F j, Y"
SHORT_DATE_FORMAT = "M j, Y"
DATETIME_FORMAT = r"F j, Y, \a\t g:i a"
