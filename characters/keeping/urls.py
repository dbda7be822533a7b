from django.urls import path

from campaigns.paths import CAMPAIGN, CHARACTER
from characters.keeping import printing

urlpatterns = [
    path(CHARACTER + "print/", printing.sheet, name="print_sheet"),
    path(CAMPAIGN + "print/", printing.party, name="print_party"),
    path(CAMPAIGN + "print/blank/", printing.blank, name="print_blank"),
    path(CAMPAIGN + "print/library/", printing.handout, name="print_library"),
]
