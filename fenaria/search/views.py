from collections import Counter

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns import access
from campaigns.core.responses import page_query, page_view
from fenaria.search import selectors
from fenaria.search.documents import KINDS
from fenaria.search.forms import SearchForm

PER_PAGE = 20


@page_view
def search(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.at_table(access.member(request, campaign_id))
    query = page_query(request)
    form = SearchForm(query)
    words = form.words()
    matches = selectors.search(member, words)
    counts = Counter(head.kind for head, _ in matches)
    kind = query.get("kind", "") if query.get("kind") in counts else ""
    chosen = [(head, best) for head, best in matches if head.kind == kind] if kind else matches
    page = Paginator(chosen, PER_PAGE).get_page(query.get("page"))
    context = {
        "member": member,
        "form": form,
        "asked": bool(words),
        "kind": kind,
        "kinds": [(key, label, counts[key]) for key, label in KINDS.items() if counts[key]],
        "total": len(matches),
        "page": page,
        "results": selectors.results(member, list(page), words),
    }
    return render(request, "search/search.html", context, status=form.status)
