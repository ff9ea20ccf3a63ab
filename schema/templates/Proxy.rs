/// Changes what the successor is initialized with, which starts as what we were. The version
/// stays as it is.
fn initialize_successor(&self, request: &mut InitializeRequest) {}

/// Fits our answer to that of the successor.
fn successor_initialized(&self, successor: InitializeResponse, response: &mut InitializeResponse) -> Result<(), RpcError> {
    Ok(())
}
