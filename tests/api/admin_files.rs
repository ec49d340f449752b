use crate::harness::{Client, Reply, Site, contains, png};
use image::{GenericImageView, ImageEncoder, codecs::jpeg::JpegEncoder};

const BYTES: &str = "application/octet-stream";

async fn upload(admin: &Client, bytes: impl Into<Vec<u8>>) -> Reply {
    admin.post_bytes("/api/ui/admin/images", BYTES, bytes).await
}

#[tokio::test]
async fn a_photo_is_turned_upright_scaled_down_and_loses_its_metadata() {
    let site = Site::start().await;
    // EXIF with one entry, "turn a quarter clockwise", and then a place name.
    let exif = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0Quillfeather Lane";
    let mut photo = Vec::new();
    let mut encoder = JpegEncoder::new(&mut photo);
    encoder.set_exif_metadata(exif.to_vec()).unwrap();
    encoder.write_image(&[128; 3200 * 40], 3200, 40, image::ExtendedColorType::L8).unwrap();
    assert!(contains(&photo, b"Quillfeather"));

    let url = upload(&site.admin().await, photo).await.json()["url"].take();
    let served = site.visitor().get(url.as_str().unwrap()).await;
    assert_eq!(served.header("content-type"), "image/jpeg");
    assert_eq!(image::load_from_memory(&served.bytes).unwrap().dimensions(), (20, 1600));
    assert!(!contains(&served.bytes, b"Quillfeather") && !contains(&served.bytes, b"Exif"));
}

#[tokio::test]
async fn what_is_no_usable_picture_is_refused_by_cause() {
    let site = Site::start().await;
    let admin = site.admin().await;
    upload(&admin, "<svg onload='alert(1)'/>").await.refused(422, "not a JPEG, PNG");
    upload(&admin, &png(50, 50)[..60]).await.refused(422, "damaged");
    upload(&admin, png(7100, 7100)).await.refused(422, "50 megapixels");
    upload(&admin, vec![0; (10 << 20) + 1]).await.refused(413, "10 MB");
}
