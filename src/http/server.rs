//! Accepts connections until told to stop, then lets requests in flight finish.

use axum::{Router, extract::ConnectInfo};
use hyper::{Request, body::Incoming, server::conn::http1, service::service_fn};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    server::graceful::GracefulShutdown,
};
use std::time::Duration;
use tokio::{
    net::{TcpListener, TcpStream},
    runtime,
};
use tokio_io_timeout::TimeoutStream;
use tower::Service;

/// Also how long an idle connection stays open.
const HEADER_TIME: Duration = Duration::from_secs(20);
/// How long a client may go without taking any of its answer.
const WRITE_TIME: Duration = Duration::from_secs(30);
const SHUTDOWN_TIME: Duration = Duration::from_secs(10);

/// A runtime of one thread for each core. A connection stays on one of them, which costs fewer wake-ups than
/// sharing tasks does. They last as long as the process, because they also drive the database's sockets.
pub(crate) fn start_runtimes() -> std::io::Result<Vec<runtime::Handle>> {
    let start = |_| {
        let runtime = runtime::Builder::new_current_thread().enable_all().build()?;
        let handle = runtime.handle().clone();
        std::thread::Builder::new()
            .name("http".into())
            .spawn(move || runtime.block_on(std::future::pending::<()>()))?;
        Ok(handle)
    };
    (0..crate::settings::cores()).map(start).collect()
}

pub(crate) async fn serve(
    listener: TcpListener,
    router: Router,
    runtimes: Vec<runtime::Handle>,
    stop: impl Future<Output = ()>,
) {
    let connections = GracefulShutdown::new();
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(HEADER_TIME).max_buf_size(super::guard::MAX_HEAD_BYTES);
    tokio::pin!(stop);
    for runtime in runtimes.iter().cycle() {
        let (stream, peer) = tokio::select! {
            () = &mut stop => break,
            accepted = listener.accept() => match accepted {
                Ok(accepted) => accepted,
                Err(cause) => {
                    // Usually no file descriptors are left; closing connections free some.
                    tracing::warn!(%cause, "cannot accept a connection");
                    tokio::time::sleep(Duration::from_millis(200)).await;
                    continue;
                }
            },
        };
        stream.set_nodelay(true).ok();
        let _entered = runtime.enter();
        let Ok(stream) = stream.into_std().and_then(TcpStream::from_std) else { continue };
        let mut stream = TimeoutStream::new(stream);
        stream.set_write_timeout(Some(WRITE_TIME));
        let router = router.clone();
        let service = service_fn(move |mut request: Request<Incoming>| {
            request.extensions_mut().insert(ConnectInfo(peer));
            router.clone().call(request)
        });
        tokio::spawn(connections.watch(http.serve_connection(TokioIo::new(Box::pin(stream)), service)));
    }
    drop(listener);
    if tokio::time::timeout(SHUTDOWN_TIME, connections.shutdown()).await.is_err() {
        tracing::warn!("stopping with requests still open");
    }
}
