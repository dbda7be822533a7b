"""How much each person stores, and the whole site.

A campaign counts against its owner, whoever writes in it. Anyone can become many guests, so
only the site's own quota bounds the disk.
"""

from collections import Counter
from collections.abc import Collection
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.contrib.auth import get_user_model
from django.contrib.auth.base_user import AbstractBaseUser
from django.core.cache import cache
from django.db import models, transaction
from django.db.models import F, QuerySet, Sum, Value
from django.db.models.functions import Cast, Coalesce, Length

from campaigns.journal.batches import in_chunks
from campaigns.models import Campaign, Member, Usage
from rules.messages import Message, Refusal

MB = 1024 * 1024
ROW_BYTES = 100  # allowed for a row's ids, dates, short fields and indexes
SITE_USAGE = "site_usage"  # in the cache: the bytes that `review_usage` last found in all
CAMPAIGNS_A_QUERY = 20  # each is named once for every model
ROOM_FOR_PLAY = 1.25  # times the site's quota, up to which the campaigns that exist play on


def check_quota(where: Campaign | AbstractBaseUser, adding: int = 0) -> None:
    """Refuse to store `adding` more bytes in a campaign, or for a user, beyond either quota.

    What it admits to a campaign counts from then on. It may read all of their campaigns, so call
    it before taking a lock, and not on an everyday tap.
    """
    check_site_quota(adding)
    user_id = where.pk
    if isinstance(where, Campaign):
        user_id = where.members.filter(is_owner=True).values_list("user_id", flat=True).first()
    if has_room(user_id, adding):
        if adding and isinstance(where, Campaign):
            Usage.objects.filter(campaign=where).update(size=F("size") + adding, changes=-1)
        return
    most = settings.STORAGE_QUOTA // MB
    if isinstance(where, Campaign) and not where.personal:
        message = Message(
            "This would take the campaign's owner past the {n} MB that one person may store here. "
            "They can delete a campaign, or ask whoever runs this site for more room.",
            n=most,
        )
    else:
        message = Message(
            "This would take you past the {n} MB that one person may store here. "
            "Delete a campaign, or ask whoever runs this site for more room.",
            n=most,
        )
    raise Refusal(message)


def check_site_quota(adding: int = 0) -> None:
    if cache.get(SITE_USAGE, 0) + adding > settings.SITE_QUOTA:
        raise Refusal(Message("This site is out of room. Ask whoever runs it to make more."))


def has_room(user_id: str, adding: int) -> bool:
    """A yes may leave out the play since `review_usage`. A no is said only after measuring."""
    totals = (stored_by([user_id], afresh=afresh)[user_id] for afresh in (False, True))
    return any(total + adding <= settings.STORAGE_QUOTA for total in totals)


def stored_by(user_ids: Collection[str] | QuerySet[Any], *, afresh: bool = True) -> Counter[str]:
    """Bytes by user: the campaigns that they own, and the uploads that they have not imported."""
    totals = _measure(get_user_model(), user_ids)
    owners = Member.objects.filter(is_owner=True, user__in=user_ids)
    sizes = campaign_sizes(Campaign.objects.filter(members__in=owners), afresh=afresh)
    for user_id, campaign_id in owners.values_list("user_id", "campaign_id"):
        totals[user_id] += sizes[campaign_id]
    return totals


def campaign_sizes(campaigns: QuerySet[Campaign], *, afresh: bool = True) -> Counter[str]:
    """Unless `afresh`, only those that were never measured are read."""
    unknown = _changed(campaigns) if afresh else campaigns.filter(usage=None)
    ids = list(unknown.values_list("id", flat=True))
    known = Usage.objects.filter(campaign__in=campaigns).exclude(campaign__in=ids)
    sizes = Counter(dict(known.values_list("pk", "size")))
    for some in in_chunks(ids, CAMPAIGNS_A_QUERY):
        sizes.update(_measure(Campaign, some))
    return sizes


def review_usage() -> None:
    """Measure the campaigns that have changed, and mark those that may store no more.

    The server runs this in the background, so that an action need only look at the mark.
    """
    for campaign in _changed(Campaign.objects.all()).only("changes", "secret_changes"):
        size = _measure(Campaign, [campaign.id])[campaign.id]
        _record(campaign.id, size, campaign.changes + campaign.secret_changes)
    owners = Member.objects.filter(is_owner=True)
    totals = owners.values("user_id").annotate(size=Sum("campaign__usage__size"))
    over = totals.filter(size__gt=settings.STORAGE_QUOTA).values("user_id")
    full = owners.filter(user__in=over).values("campaign_id")
    users = get_user_model()
    site = _measure(users, users.objects.values("id")).total()
    site += Usage.objects.aggregate(total=Sum("size", default=0))["total"]
    cache.set(SITE_USAGE, site, timeout=60 * 60)
    if site > settings.SITE_QUOTA * ROOM_FOR_PLAY:
        full = owners.values("campaign_id")
    Campaign.objects.filter(id__in=full, over_quota=False).update(over_quota=True)
    Campaign.objects.filter(over_quota=True).exclude(id__in=full).update(over_quota=False)


@transaction.atomic
def _record(campaign_id: str, size: int, changes: int) -> None:
    if Campaign.objects.select_for_update().filter(id=campaign_id).first():  # not deleted meanwhile
        Usage.objects.update_or_create(pk=campaign_id, defaults={"size": size, "changes": changes})


def measure_again(campaign: Campaign) -> None:
    """Call it after storing something that moves neither of the campaign's counts, as a whisper
    does.
    """
    Usage.objects.filter(campaign=campaign).update(changes=-1)


def forget_usage(campaign: Campaign) -> None:
    """Call it after storing or freeing much that `check_quota` was not told of."""
    Usage.objects.filter(campaign=campaign).delete()


def _changed(campaigns: QuerySet[Campaign]) -> QuerySet[Campaign]:
    measured = Usage.objects.filter(changes=F("campaign__changes") + F("campaign__secret_changes"))
    return campaigns.exclude(usage__in=measured)


def _measure(root: type[models.Model], ids: Collection[str] | QuerySet[Any]) -> Counter[str]:
    first, *others = (rows.filter(**{f"{path}__in": ids}) for path, rows in _sums(root))
    sizes: Counter[str] = Counter()
    for root_id, size in first.union(*others, all=True):
        sizes[root_id] += size
    return sizes


@lru_cache
def _sums(root: type[models.Model]) -> list[tuple[str, QuerySet[Any, Any]]]:
    """For each dependant, its bytes by root. They take longer to build than to run."""
    sums = []
    for model, path in _dependants(root).items():
        rows = model._default_manager.order_by().values_list(path)
        sums.append((path, rows.annotate(row_bytes=Sum(_row_size(model)))))
    return sums


def _dependants(root: type[models.Model]) -> dict[type[models.Model], str]:
    """Every model whose rows are deleted with a `root`, and the lookup that leads back to it."""
    paths: dict[type[models.Model], str] = {}
    parents = [root]
    for parent in parents:
        for link in parent._meta.get_fields(include_hidden=True):
            if not isinstance(link, models.ManyToOneRel) or link.related_model in parents:
                continue
            if link.on_delete is models.CASCADE and not link.field.null:
                child, name = link.field.model, link.field.name
                paths[child] = f"{name}__{paths[parent]}" if parent in paths else name
                parents.append(child)
    return paths


def _row_size(model: type[models.Model]) -> models.Expression:
    size: models.Expression = Value(ROW_BYTES)
    for field in model._meta.concrete_fields:
        if isinstance(field, models.JSONField):
            size += Coalesce(Length(Cast(field.name, models.TextField())), 0)
        elif isinstance(field, models.TextField | models.BinaryField):
            size += Coalesce(Length(field.name), 0)
    return size
