use super::{CONTENT, POSTS};
use reqwest::{Method, RequestBuilder, header::HeaderMap};
use serde_json::{Value, json};

/// Sends requests with whatever headers it has been given, and follows no redirect.
#[derive(Clone)]
pub(crate) struct Client {
    http: reqwest::Client,
    pub url: String,
    headers: HeaderMap,
}

pub(crate) struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub bytes: Vec<u8>,
}

impl Client {
    pub(super) fn new(url: &str) -> Self {
        let http = reqwest::Client::builder().no_proxy().redirect(reqwest::redirect::Policy::none());
        Self { http: http.build().unwrap(), url: url.to_owned(), headers: HeaderMap::new() }
    }

    pub(crate) fn with(&self, name: &'static str, value: &str) -> Self {
        let mut client = self.clone();
        client.headers.insert(name, value.parse().unwrap());
        client
    }

    pub(crate) fn request(&self, method: Method, path: &str) -> RequestBuilder {
        self.http.request(method, format!("{}{path}", self.url)).headers(self.headers.clone())
    }

    pub(crate) async fn get(&self, path: &str) -> Reply {
        Reply::of(self.request(Method::GET, path)).await
    }

    pub(crate) async fn post(&self, path: &str, body: Value) -> Reply {
        Reply::of(self.request(Method::POST, path).json(&body)).await
    }

    pub(crate) async fn post_bytes(&self, path: &str, kind: &str, body: impl Into<Vec<u8>>) -> Reply {
        Reply::of(self.request(Method::POST, path).header("content-type", kind).body(body.into())).await
    }

    pub(crate) async fn put(&self, path: &str, body: Value) -> Reply {
        Reply::of(self.request(Method::PUT, path).json(&body)).await
    }

    pub(crate) async fn delete(&self, path: &str) -> Reply {
        Reply::of(self.request(Method::DELETE, path)).await
    }

    /// Analyzes a stool report and keeps the cookie, as a browser would.
    pub(crate) async fn analyze(&mut self, text: &str) -> Reply {
        let body = json!({"testData": text, "testType": "gi-stool", "fileName": "My winter panel"});
        let reply = self.post("/api/test-reports/analyze", body).await;
        if let Some((cookie, _)) = reply.header("set-cookie").split_once(';') {
            *self = self.with("cookie", cookie);
        }
        reply
    }

    pub(crate) async fn log_in(&self, password: &str) -> Reply {
        self.post("/api/admin/login", json!({"password": password})).await
    }

    pub(crate) async fn logged_in(&self, password: &str) -> Self {
        self.with("authorization", &format!("Bearer {}", self.log_in(password).await.json()["token"].as_str().unwrap()))
    }

    /// Creates a post and returns its admin address.
    pub(crate) async fn create(&self, post: Value) -> String {
        format!("{POSTS}/{}", self.post(POSTS, post).await.json()["id"])
    }

    pub(crate) async fn send_files(&self, path: &str, files: &[(&str, &[u8])]) -> Reply {
        let mut form = Vec::new();
        for (name, bytes) in files {
            form.extend(
                format!("--edge-4f1c\r\nContent-Disposition: form-data; name=\"file\"; filename=\"{name}\"\r\n\r\n")
                    .bytes(),
            );
            form.extend([bytes, &b"\r\n"[..]].concat());
        }
        self.post_bytes(path, "multipart/form-data; boundary=edge-4f1c", [&form, &b"--edge-4f1c--"[..]].concat()).await
    }

    pub(crate) async fn import(&self, files: &[(&str, &[u8])], query: &str) -> Reply {
        self.send_files(&format!("/api/ui/admin/import?{query}"), files).await
    }

    /// The editor's view of a content item, such as `test/gi-stool`.
    pub(crate) async fn item(&self, item: &str) -> Value {
        self.get(&format!("{CONTENT}/{item}")).await.json()
    }

    /// Saves an item from a form that was opened with `base`.
    pub(crate) async fn save(&self, item: &str, base: &Value, values: &Value) -> Reply {
        let (kind, id) = item.split_once('/').unwrap();
        self.put(&format!("{CONTENT}/{kind}"), json!({"id": id, "base": base, "values": values})).await
    }

    /// Opens an item, changes it and saves it.
    pub(crate) async fn edit(&self, item: &str, change: impl FnOnce(&mut Value)) -> Reply {
        let base = self.item(item).await["values"].take();
        let mut values = base.clone();
        change(&mut values);
        self.save(item, &base, &values).await
    }

    pub(crate) async fn hide(&self, item: &str, hidden: bool) -> Reply {
        self.put(&format!("{CONTENT}/{item}/visibility"), json!({"hidden": hidden})).await
    }

    pub(crate) async fn set(&self, setting: &str, value: Value) -> Reply {
        let mut settings = self.get("/api/ui/admin/site").await.json()["settings"].take();
        settings[setting] = value;
        self.put("/api/ui/admin/site", settings).await
    }

    pub(crate) async fn shows(&self, path: &str, words: &str) -> bool {
        let page = self.get(path).await;
        assert_eq!(page.status, 200, "{path}");
        page.text().contains(words)
    }

    pub(crate) async fn reports(&self) -> Vec<Value> {
        self.get("/api/test-reports").await.list()
    }
}

impl Reply {
    pub(crate) async fn of(request: RequestBuilder) -> Self {
        let response = request.send().await.unwrap();
        let (status, headers) = (response.status().as_u16(), response.headers().clone());
        Self { status, headers, bytes: response.bytes().await.unwrap().into() }
    }

    pub(crate) fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    pub(crate) fn text(&self) -> &str {
        str::from_utf8(&self.bytes).unwrap()
    }

    /// The body of a successful answer.
    #[track_caller]
    pub(crate) fn json(&self) -> Value {
        assert!(self.status < 300, "{}: {}", self.status, self.text());
        serde_json::from_slice(&self.bytes).unwrap()
    }

    #[track_caller]
    pub(crate) fn list(&self) -> Vec<Value> {
        self.json().as_array().unwrap().clone()
    }

    /// Asserts a refusal with this status whose message holds these words, and returns its body.
    #[track_caller]
    pub(crate) fn refused(&self, status: u16, words: &str) -> Value {
        assert_eq!(self.status, status, "{}", self.text());
        let body: Value = serde_json::from_slice(&self.bytes).unwrap();
        assert_eq!(body["error"], body["message"]);
        assert!(body["message"].as_str().unwrap().contains(words), "{body}");
        body
    }
}
