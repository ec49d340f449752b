use sea_orm_migration::prelude::*;

#[derive(DeriveMigrationName)]
pub(super) struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        for statement in [
            "CREATE TABLE redirects (source TEXT NOT NULL PRIMARY KEY, post_id INTEGER REFERENCES blog_posts (id) ON DELETE CASCADE, target TEXT NOT NULL)",
            "CREATE INDEX redirects_by_post ON redirects (post_id)",
            "CREATE TABLE imports (origin TEXT NOT NULL PRIMARY KEY, post_id INTEGER REFERENCES blog_posts (id) ON DELETE CASCADE, page TEXT NOT NULL)",
            "CREATE INDEX imports_by_post ON imports (post_id)",
            "CREATE TABLE missing_pictures (id TEXT NOT NULL PRIMARY KEY, name TEXT NOT NULL, used_in TEXT NOT NULL)",
            "CREATE TABLE daily_counts (day TEXT NOT NULL, page TEXT NOT NULL, link TEXT NOT NULL, words TEXT NOT NULL, total BIGINT NOT NULL, PRIMARY KEY (day, page, link, words))",
        ] {
            manager.get_connection().execute_unprepared(statement).await?;
        }
        Ok(())
    }
}
