"""The planted columns that the drill's crawl of the demo does not find, and why."""

# Empty in every row of the demo: no story strikes, ends, returns or imports the thing.
NOT_IN_THE_DEMO = """
    access.Request.reasons access.Suspension.ended_because access.Termination.release_terms
    agreements.Agreement.reported_number assessments.Basis.kept_because
    assessments.Bill.withdrawn_because construction.AsBuilts.returned_because
    facilities.Facility.closed_because guarantees.Movement.struck_because land.Ownership.from_file
    land.Ownership.struck_because land.Renumbering.struck_because notices.Email.error
    orders.Order.ended_because outfalls.Screening.set_aside_because
    outfalls.Screening.struck_because recovery.Invoice.canceled_because
    recovery.SpecialCharge.canceled_because recovery.SpecialCharge.exported_owner
    remedies.Compensation.remarks violations.Citation.provisions violations.Violation.closed_because
"""
# For a letter or its envelope. The demo's letters were written before the text was planted.
FOR_A_LETTER = """
    applications.Ruling.section assessments.Bill.address assessments.Bill.phone
    citations.Citation.nature citations.Citation.section notices.Delivery.address
    notices.Notice.summary violations.Citation.nature
"""
# The demo's one request is answered, and a planted milestone matches none of its permit's.
NO_LONGER_SHOWN = """
    construction.TransferRequest.address construction.TransferRequest.name
    construction.TransferRequest.organization construction.TransferRequest.phone
    construction.TransferRequest.reason construction.WorkNotice.milestone
    construction.WorkNotice.remarks
"""
# Only in an act's form, or on a sort of page of which the crawl reads just two.
OFF_THE_CRAWL = """
    agreements.Agreement.drafter agreements.Agreement.return_address
    agreements.Agreement.town_signer construction.PlannedPractice.description
    construction.PlannedPractice.installation_schedule construction.PlannedPractice.maintenance_plan
    hearings.Publication.newspaper land.Ownership.deed
"""
EXCUSED = set((NOT_IN_THE_DEMO + FOR_A_LETTER + NO_LONGER_SHOWN + OFF_THE_CRAWL).split())
