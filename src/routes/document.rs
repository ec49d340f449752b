//! What the OpenAPI document says besides its routes.

use crate::http::ErrorBody;
use utoipa::{
    OpenApi,
    openapi::{
        self, RefOr, Schema,
        security::{Http, HttpAuthScheme, SecurityScheme},
    },
};

#[derive(OpenApi)]
#[openapi(
    info(
        title = "Gut Guide",
        description = "Routes under /api/ui/ are internal: only the site's own pages call them, and they may change in any release."
    ),
    components(schemas(ErrorBody))
)]
struct Document;

pub(super) fn begin() -> openapi::OpenApi {
    Document::openapi()
}

pub(super) fn finish(document: &mut openapi::OpenApi) {
    let components = document.components.get_or_insert_default();
    components.add_security_scheme("admin", SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer)));
    // A content file may have no unknown fields, but an answer that flattens its struct adds some.
    let flattened: Vec<_> = components.schemas.values().flat_map(parts).collect();
    for name in flattened {
        if let Some(RefOr::T(Schema::Object(part))) = components.schemas.get_mut(&name) {
            part.additional_properties = None;
        }
    }
}

fn parts(schema: &RefOr<Schema>) -> Vec<String> {
    let RefOr::T(Schema::AllOf(whole)) = schema else { return Vec::new() };
    let name = |part: &RefOr<Schema>| match part {
        RefOr::Ref(part) => part.ref_location.rsplit('/').next().map(String::from),
        RefOr::T(_) => None,
    };
    whole.items.iter().filter_map(name).collect()
}
