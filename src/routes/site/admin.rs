//! The calls behind `/admin/site`.

use crate::{
    admin::{Admin, password},
    app::{App, AppState},
    clock,
    content::schema::Choices,
    db::{
        changes,
        tables::site_state::{Column, Entity},
    },
    edits::choices::{self, Named},
    http::{ApiError, ApiResult, ErrorBody, JsonBody, QueryParams},
    live, secret,
    site::SiteSettings,
};
use axum::{Json, http::StatusCode};
use sea_orm::prelude::*;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

#[derive(Serialize, ToSchema)]
pub(crate) struct SiteForm {
    settings: SiteSettings,
    /// To send back as `from` with a save.
    version: String,
    still_to_do: Vec<String>,
    countries: Vec<Named>,
    time_zones: Vec<String>,
    /// What can have a link of its own.
    bundles: Vec<Named>,
    tests: Vec<Named>,
    supplements: Vec<Named>,
    password_is_fixed: bool,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct StartedFrom {
    from: Option<String>,
}

#[utoipa::path(get, path = "/api/ui/admin/site", operation_id = "readSiteSettings", tag = "internal", security(("admin" = [])),
    responses((status = 200, body = SiteForm), (status = "default", body = ErrorBody)))]
pub(crate) async fn read(app: AppState, _: Admin) -> Json<SiteForm> {
    form(&app, SiteSettings::clone(&app.site()))
}

#[utoipa::path(put, path = "/api/ui/admin/site", operation_id = "updateSiteSettings", tag = "internal", security(("admin" = [])),
    params(StartedFrom), request_body = SiteSettings, responses((status = 200, body = SiteForm), (status = "default", body = ErrorBody)))]
pub(crate) async fn update(
    app: AppState,
    _: Admin,
    QueryParams(StartedFrom { from }): QueryParams<StartedFrom>,
    JsonBody(settings): JsonBody<SiteSettings>,
) -> ApiResult<Json<SiteForm>> {
    let content = &app.live.now().content;
    content.site_problems(&settings).into_result()?;
    let transaction = changes::begin(&app.db.site).await?;
    let stored =
        content.site.with_changes(&changes::state(&transaction).await?.settings).map_err(ApiError::internal)?;
    if from.is_some_and(|from| from != version(&stored)) {
        let message = "The settings were saved somewhere else after you opened them, so yours were not saved. Open this page in a new tab to see them.";
        return Err(ApiError::new(StatusCode::CONFLICT, message));
    }
    Entity::update_many()
        .col_expr(Column::Settings, Expr::value(settings.changes_from(&content.site)))
        .exec(&transaction)
        .await?;
    live::commit(&app, transaction).await?;
    Ok(form(&app, settings))
}

fn version(settings: &SiteSettings) -> String {
    secret::fingerprint(&serde_json::json!(settings).to_string())
}

fn form(app: &App, mut settings: SiteSettings) -> Json<SiteForm> {
    let (content, version) = (&app.live.now().content, version(&settings));
    // The form has no field for the link of a supplement that has left the catalog.
    settings.links.supplements.retain(|id, _| content.supplement(id).is_some());
    settings.country = content.country(&settings).id.clone();
    let list = |from| choices::of(content, from).unwrap_or_default();
    Json(SiteForm {
        version,
        still_to_do: content.still_to_do(&settings),
        settings,
        countries: content
            .countries
            .iter()
            .map(|country| Named { id: country.id.clone(), name: country.name.clone() })
            .collect(),
        time_zones: clock::zone_names(),
        bundles: list(Choices::Guide),
        tests: list(Choices::Test),
        supplements: list(Choices::Supplement),
        password_is_fixed: password::from_environment().is_some(),
    })
}
