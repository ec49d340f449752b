use sea_orm_migration::{prelude::*, schema::*};

#[derive(DeriveMigrationName)]
pub(super) struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let edits = Table::create()
            .table("content_edits")
            .col(pk_auto("id"))
            .col(text("item"))
            .col(timestamp_with_time_zone("saved_at"))
            .col(text("note"))
            .col(text("edit"))
            .take();
        manager.create_table(edits).await?;
        for statement in [
            "CREATE INDEX content_edits_by_item ON content_edits (item, id)",
            "ALTER TABLE blog_posts ADD COLUMN cover TEXT NOT NULL DEFAULT ''",
            "ALTER TABLE blog_posts ADD COLUMN cover_alt TEXT NOT NULL DEFAULT ''",
        ] {
            manager.get_connection().execute_unprepared(statement).await?;
        }
        Ok(())
    }
}
