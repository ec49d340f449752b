//! The read behind `/admin/visits`.

use crate::{
    admin::Admin,
    app::AppState,
    clock,
    db::tables::daily_counts::{Column, Entity},
    http::{ApiResult, ErrorBody, QueryParams},
    live::Now,
};
use axum::Json;
use jiff::civil::Date;
use sea_orm::{ExprTrait, QuerySelect, prelude::*};
use serde::{Deserialize, Serialize};
use std::{cmp::Reverse, collections::BTreeMap};
use utoipa::{IntoParams, ToSchema};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct Period {
    /// How many days, up to today.
    days: u16,
    /// Limits the pages and links to one of them.
    #[param(value_type = Option<String>, format = Date)]
    day: Option<Date>,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct Totals {
    /// Newest first.
    days: Vec<Tally>,
    pages: Vec<Tally>,
    links: Vec<LinkTally>,
}

#[derive(Serialize, ToSchema)]
struct Tally {
    /// A day or a page.
    name: String,
    views: i64,
    clicks: i64,
}

#[derive(Serialize, ToSchema)]
struct LinkTally {
    page: String,
    link: String,
    words: String,
    clicks: i64,
}

#[utoipa::path(get, path = "/api/ui/admin/counts", operation_id = "readCounts", tag = "internal", security(("admin" = [])), params(Period),
    responses((status = 200, body = Totals), (status = "default", body = ErrorBody)))]
pub(crate) async fn read(
    app: AppState,
    now: Now,
    _: Admin,
    QueryParams(period): QueryParams<Period>,
) -> ApiResult<Json<Totals>> {
    // What cannot be stored yet shows later.
    super::store(&app).await.ok();
    let today = now.site.zone().day_of(clock::now());
    let span = 0..i64::from(period.days).clamp(1, super::DAYS_KEPT);
    let mut days: BTreeMap<_, _> = span.map(|back| ((today - clock::days(back)).to_string(), (0, 0))).collect();
    let in_period = Entity::find().filter(Column::Day.gte(days.keys().next().cloned().unwrap_or_default()));
    let sums = |rows: Select<Entity>, by: &[Column]| {
        let grouped = by.iter().fold(rows.select_only(), |rows, column| rows.column(*column).group_by(*column));
        grouped.expr(Column::Total.sum().cast_as("bigint"))
    };
    for (is_view, filter) in [(true, Column::Link.eq("")), (false, Column::Link.ne(""))] {
        for (day, total) in
            sums(in_period.clone().filter(filter), &[Column::Day]).into_tuple().all(&app.db.site).await?
        {
            let (views, clicks) = days.entry(day).or_default();
            *if is_view { views } else { clicks } = total;
        }
    }

    let chosen = period.day.map_or(in_period, |day| Entity::find().filter(Column::Day.eq(day.to_string())));
    let rows = sums(chosen, &[Column::Page, Column::Link, Column::Words]).into_tuple::<(String, String, String, i64)>();
    let (mut pages, mut links) = (BTreeMap::<_, (i64, i64)>::new(), Vec::new());
    for (page, link, words, total) in rows.all(&app.db.site).await? {
        let (views, clicks) = pages.entry(page.clone()).or_default();
        if link.is_empty() {
            *views += total;
        } else {
            *clicks += total;
            links.push(LinkTally { page, link, words, clicks: total });
        }
    }
    let tally = |(name, (views, clicks))| Tally { name, views, clicks };
    let mut pages: Vec<_> = pages.into_iter().map(tally).collect();
    pages.sort_by_key(|page| Reverse((page.views, page.clicks)));
    links.sort_by_key(|link| Reverse(link.clicks));
    Ok(Json(Totals { days: days.into_iter().rev().map(tally).collect(), pages, links }))
}
