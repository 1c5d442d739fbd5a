"""The table of balances that are not zero, so that finding what is owed need not sum the ledger.

A trigger keeps it, so no way of adding an entry can miss it. It is no record: it is made afresh
from the ledger after each `migrate`, and no backup holds it.
"""

from typing import Any

from django.db import connection, transaction

LEDGER, BALANCES = "ledger_ledgerentry", "ledger_openbalance"
KEEP = f"""
    INSERT INTO {BALANCES} VALUES (new.case_id, new.purpose, new.amount_cents)
    ON CONFLICT (case_id, purpose) DO UPDATE SET cents = {BALANCES}.cents + excluded.cents;
    DELETE FROM {BALANCES} WHERE case_id = new.case_id AND purpose = new.purpose AND cents = 0;
"""
AFTER_EACH_ENTRY = f"keep_balances AFTER INSERT ON {LEDGER} FOR EACH ROW"


def install(**kwargs: Any) -> None:
    if LEDGER not in connection.introspection.table_names():
        return
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(
            f"CREATE TABLE IF NOT EXISTS {BALANCES} (case_id bigint NOT NULL, "
            "purpose varchar(30) NOT NULL, cents bigint NOT NULL, PRIMARY KEY (case_id, purpose))"
        )
        if connection.vendor == "postgresql":
            cursor.execute(
                "CREATE OR REPLACE FUNCTION keep_balances() RETURNS trigger LANGUAGE plpgsql AS "
                f"$$ BEGIN {KEEP} RETURN NULL; END $$"
            )
            # This also holds back any new entry until the sums below are stored.
            cursor.execute(
                f"CREATE OR REPLACE TRIGGER {AFTER_EACH_ENTRY} EXECUTE FUNCTION keep_balances()"
            )
        else:
            cursor.execute(f"CREATE TRIGGER IF NOT EXISTS {AFTER_EACH_ENTRY} BEGIN {KEEP} END")
        cursor.execute(f"DELETE FROM {BALANCES}")
        cursor.execute(
            f"INSERT INTO {BALANCES} SELECT case_id, purpose, SUM(amount_cents) FROM {LEDGER} "
            "GROUP BY case_id, purpose HAVING SUM(amount_cents) <> 0"
        )
