from django.urls import path

from campaigns.core.paths import CAMPAIGN
from campaigns.sessions.planning.views import dates, plan

PLANNED = CAMPAIGN + "dates/<slug:planned_id>/"
LINE = CAMPAIGN + "plan/lines/<slug:line_id>/"

urlpatterns = [
    path(CAMPAIGN + "sessions/", dates.sessions, name="sessions"),
    path(CAMPAIGN + "sessions.ics", dates.download, name="download_sessions"),
    path(CAMPAIGN + "plan-session/", dates.plan_session, name="plan_session"),
    path(CAMPAIGN + "take-up-answers/", dates.take_up_answers, name="take_up_answers"),
    path(PLANNED, dates.change_planned, name="change_planned"),
    path(PLANNED + "answer/", dates.answer, name="answer_date"),
    path(PLANNED + "choose/", dates.choose_date, name="choose_date"),
    path(PLANNED + "call-off/", dates.call_off, name="call_off"),
    path(CAMPAIGN + "plan/", plan.plan, name="plan"),
    path(CAMPAIGN + "plan/jot/", plan.jot, name="jot"),
    path(LINE, plan.edit_line, name="edit_line"),
    path(LINE + "done/", plan.set_done, name="set_line_done"),
    path(LINE + "move/", plan.move_line, name="move_line"),
    path(LINE + "remove/", plan.remove_line, name="remove_line"),
    path(LINE + "run/", plan.run_line, name="run_line"),
]
