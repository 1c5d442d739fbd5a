from permits.applications.models.application import Application, Ruling
from permits.applications.models.requests import Comment, InformationRequest, Reply
from permits.applications.models.submittal import Attachment, Contact, Practice, Submittal

__all__ = [
    "Application",
    "Attachment",
    "Comment",
    "Contact",
    "InformationRequest",
    "Practice",
    "Reply",
    "Ruling",
    "Submittal",
]
