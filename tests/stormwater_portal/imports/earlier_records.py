"""An invented town's files of permits, practices and guarantees."""

import io

from casework.formats import write_csv
from stormwater_portal.exports.tables import TABLES
from stormwater_portal.imports.kinds import KINDS
from stormwater_portal.imports.running import run_import

FILES = {
    "permits": """
id,name,state,address,parcels,responsible_party,mailing_address,issued_on,closed_on,document_number,recorded_on
0098-7,Mill Storage,closed,5 Mill Lane,59024000777,Morgan Müller,5 Mill Lane,1998-05-14,1998-11-20,,
26-014,Oak Flats,active,1 Oak Way,"59024000801, 59024000802",Blair Builder,2 Elm St,2026-06-15,,2100456,2026-07-21
26-020,Gravel Yard,suspended,9 Pit Road,59024000900,Casey Digger,9 Pit Road,2026-08-17,,,
""",  # noqa: E501
    "practices": """
id,type,latitude,longitude,name,parcels,responsible_party,mailing_address,built_on,last_inspected,drainage_ac,permit,document_number,recorded_on,report_months,next_report
007,Retention Pond,43.781200,-87.770500,Mill Pond,59024000777,Morgan Müller,5 Mill Lane,1998-10-15,2015-06-17,4.25,0098-7,1400123,1998-09-22,24,2025-09-30
008,rain gardens,43.782000,-87.771000,Mill Garden,59024000777,Mill Lane HOA,6 Mill Lane,1998-10-15,2022-03-15,0.5,0098-7,1400123,1998-09-22,,2027-03-19
009,detention basin,43.783000,-87.772000,Hall Basin,,Town of Sheboygan,,,,,,,,,
""",  # noqa: E501
    "guarantees": """
id,permit,type,issuer,number,part,amount,received_on,expires_on
G-1,26-014,LOC,Example Bank,0042,construction,40000.50,2026-05-20,2027-01-29
G-2,26-014,LOC,Example Bank,0042,maintenance,5000,2026-05-20,2027-01-29
G-3,0098-7,escrow,,,maintenance,1250.25,1998-05-13,
,26-020,surety bond,Sample Surety,B-9,,9000,2026-08-14,2027-03-19
""",
}


def load(folder, kind, content=None, **options):
    path = folder / f"{kind}.csv"
    path.write_text((content or FILES[kind]).strip(), encoding="utf-8", newline="")
    return run_import(KINDS[kind], path, **options)


def move_in(folder, files=FILES):
    for kind, content in files.items():
        assert not load(folder, kind, content).problems


def exported(kind):
    return [dict(zip(TABLES[kind].columns, row, strict=True)) for row in TABLES[kind].rows()]


def exported_files():
    files = {kind: io.StringIO() for kind in FILES}
    for kind, file in files.items():
        write_csv(TABLES[kind], file)
    return {kind: file.getvalue() for kind, file in files.items()}
