//! The admin's pictures: decoded, turned upright, scaled down and encoded afresh, so that no
//! metadata and nothing but pixels is ever served.

use crate::{
    admin::Admin,
    app::AppState,
    clock,
    db::tables::{
        images::{Entity, Model},
        missing_pictures,
    },
    http::{self, ApiError, ApiResult, ErrorBody, PathParam},
    secret,
};
use axum::{
    Json,
    extract::Request,
    http::{StatusCode, header},
    response::IntoResponse,
};
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, codecs::jpeg::JpegEncoder, imageops::FilterType};
use sea_orm::{IntoActiveModel, QuerySelect, prelude::*};
use serde::Serialize;
use std::{collections::HashSet, io::Cursor};
use utoipa::ToSchema;

pub(crate) const MAX_BYTES: usize = 10 * 1024 * 1024;
const MAX_PIXELS: u64 = 50_000_000;
/// Scaling takes memory for each pixel of width, however low the picture is.
const MAX_SIDE: u32 = 30_000;
const LONGEST_SIDE: u32 = 1600;
const JPEG_QUALITY: u8 = 85;

#[derive(Serialize, ToSchema)]
pub(crate) struct StoredImage {
    url: String,
}

#[utoipa::path(post, path = "/api/ui/admin/images", tag = "internal", security(("admin" = [])),
    request_body(content_type = "application/octet-stream"), responses((status = 201, body = StoredImage), (status = "default", body = ErrorBody)))]
pub(crate) async fn upload(app: AppState, _: Admin, request: Request) -> ApiResult<(StatusCode, Json<StoredImage>)> {
    let original = http::read_body(request, MAX_BYTES, "That picture is over 10 MB.").await?;
    let id = secret::token::<15>();
    let url = address(&id);
    let row = app.pools.files.run(move || prepare(id, &original)).await??;
    Entity::insert(row.into_active_model()).exec_without_returning(&app.db.site).await?;
    Ok((StatusCode::CREATED, Json(StoredImage { url })))
}

pub(crate) fn address(id: &str) -> String {
    format!("/media/{id}")
}

pub(crate) fn prepare(id: String, original: &[u8]) -> ApiResult<Model> {
    let (format, bytes) = reencode(original)?;
    Ok(Model { id, content_type: format.to_mime_type().into(), created_at: clock::now(), bytes })
}

/// The addresses of imported pictures that have yet to arrive.
pub(crate) async fn missing(db: &DatabaseConnection) -> Result<HashSet<String>, DbErr> {
    let ids =
        missing_pictures::Entity::find().select_only().column(missing_pictures::Column::Id).into_tuple::<String>();
    Ok(ids.all(db).await?.iter().map(|id| address(id)).collect())
}

pub(crate) async fn serve(app: AppState, PathParam(id): PathParam<String>) -> ApiResult<impl IntoResponse> {
    let row = Entity::find_by_id(id)
        .one(&app.db.site)
        .await?
        .ok_or_else(|| ApiError::not_found("There is no such picture."))?;
    Ok((
        [(header::CONTENT_TYPE, row.content_type), (header::CACHE_CONTROL, "max-age=31536000, immutable".into())],
        row.bytes,
    ))
}

fn reencode(original: &[u8]) -> ApiResult<(ImageFormat, Vec<u8>)> {
    let refusal = |message| ApiError::field("image", message);
    let damaged = |_| refusal("That picture is damaged and cannot be read.");
    let known = image::guess_format(original).ok().filter(ImageFormat::reading_enabled);
    let format = known.ok_or_else(|| refusal("That file is not a JPEG, PNG, WebP or GIF picture."))?;
    let mut decoder = ImageReader::with_format(Cursor::new(original), format).into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MAX_PIXELS {
        return Err(refusal("That picture is over 50 megapixels."));
    }
    if width.max(height) > MAX_SIDE {
        return Err(refusal("That picture is over 30,000 pixels wide or high."));
    }
    let orientation = decoder.orientation().map_err(damaged)?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    if width.max(height) > LONGEST_SIDE {
        picture = picture.resize(LONGEST_SIDE, LONGEST_SIDE, FilterType::CatmullRom);
    }
    picture.apply_orientation(orientation);

    let mut bytes = Vec::new();
    // Diagrams and logos need PNG's sharp edges and transparency.
    let format = if format == ImageFormat::Png || picture.color().has_alpha() {
        picture.write_to(Cursor::new(&mut bytes), ImageFormat::Png).map_err(ApiError::internal)?;
        ImageFormat::Png
    } else {
        picture
            .to_rgb8()
            .write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY))
            .map_err(ApiError::internal)?;
        ImageFormat::Jpeg
    };
    Ok((format, bytes))
}
