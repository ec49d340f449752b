//! `gutguide check`

use crate::{app::App, settings::Settings};
use std::io::Write;

pub(super) async fn run(settings: Settings) -> anyhow::Result<()> {
    let app = App::open(settings).await?;
    let settings = &app.settings;
    if let Some(problem) = settings.storage.data_dir.ownership_problem() {
        anyhow::bail!(problem);
    }
    let mut lines = vec![
        format!("Content: valid, with {} override files", app.sources.override_count()),
        format!("Database: {}, up to date", settings.storage.describe()),
        format!("Public address: {}", settings.origin()),
        crate::ocr::describe(&settings.models, &settings.storage),
        app.mail
            .as_ref()
            .map_or("Mail: off".into(), |mail| format!("Mail: from {}, through {}", mail.from.email, mail.server())),
    ];
    if !settings.is_https() {
        lines.push("To do: Before going live, set --public-url to the site's https address.".into());
    }
    let now = app.live.now();
    let set_aside = now.edited.set_aside.iter();
    lines.extend(
        set_aside
            .map(|(item, why)| format!("To do: The edit of {item} is not in use. Open it at /admin/content. {why}")),
    );
    lines.extend(now.content.still_to_do(&now.site).iter().map(|item| format!("To do: {item}")));
    app.db.close().await;
    // A reader that has seen enough, such as `head`, is no failure.
    writeln!(std::io::stdout(), "{}", lines.join("\n")).ok();
    Ok(())
}
