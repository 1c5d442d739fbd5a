from django import template

from casework.land import outlines

register = template.Library()

register.simple_tag(outlines.are_on_record, name="has_outlines")
