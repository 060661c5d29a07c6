"""Answers the engine's questions about how to call a loaded network."""

from ..base.channel import Message
from ..networks import clues
from ..source.project import Project
from ..targets.callees import Callee
from . import settings_files, survey


def answer(request: Message, callee: Callee, framework: str, project: Project, home: str) -> Message:
    if request["op"] == "clues":
        return clues.describe(callee, framework, project)
    if callee.estimator is not None:  # it is built already, and no project code is called with its table
        return {}
    owner = callee.receiver
    subject = owner.owner if owner else callee.function
    parameters = [one.name for one in (owner.parameters if owner else ())]
    settings = settings_files.read(
        project, request["settings"], owner.name if owner else "", parameters, request["names"]
    )
    return {**survey.survey(project, subject, home, request["files"]), **settings}
