//! The client: handlers whose state is not `Send`, beside the code that prompts.

use std::cell::RefCell;
use std::env;
use std::time::Instant;

use acp_sansio::RpcError;
use acp_sansio::transport::Transport;
use acp_sansio::v1::schema::*;
use acp_sansio::v1::{self, ClientSession};

use crate::Failure;
use crate::arguments::Job;
use crate::editor::{Editor, first_option};

pub(super) async fn run(
    info: Implementation,
    job: &Job,
    transport: impl Transport,
) -> Result<(), Failure> {
    let (editor, here) = (&RefCell::new(Editor::new(job.print)), env::current_dir()?);
    let client = v1::client(info, Client(editor)).read_text_file();
    let summarized = client.run(transport, async |agent| {
        let session = agent.start_session(here).await?;
        let (start, mut stop) = (Instant::now(), StopReason::EndTurn);
        for _ in 0..job.turns {
            let _timer = job.cancel_timer(|| {
                let session = session.clone();
                move || session.cancel()
            });
            stop = session.prompt(job.prompt.as_str()).await?.stop_reason;
        }
        Ok(editor.borrow_mut().summarize(&stop, start.elapsed()))
    });
    Ok(summarized.await??)
}

struct Client<'a>(&'a RefCell<Editor>);

impl v1::Client for Client<'_> {
    async fn update(&self, note: SessionNotification, _: ClientSession) -> Result<(), RpcError> {
        Ok(self.0.borrow_mut().show(&note.update)?)
    }

    async fn request_permission(
        &self,
        request: RequestPermissionRequest,
        _: ClientSession,
    ) -> Result<RequestPermissionResponse, RpcError> {
        first_option(&request)
    }
}

impl v1::ReadTextFile for Client<'_> {
    async fn read_text_file(
        &self,
        request: ReadTextFileRequest,
        _: ClientSession,
    ) -> Result<ReadTextFileResponse, RpcError> {
        Ok(self.0.borrow_mut().read(&request.path)?.clone())
    }
}
