//! Makes every Rust block of the manual a doctest. A test fails when a page is missing here.

macro_rules! pages {
    ($($name:ident $path:literal [$($feature:literal),*];)*) => {$(
        #[cfg(all($(feature = $feature),*))]
        #[doc = include_str!($path)]
        mod $name {}
    )*};
}

// Each with the features that its code needs.
pages! {
    readme "../README.md" ["blocking"];
    architecture "../docs/architecture.md" [];
    conversation "../docs/conversation.md" [];
    embedding "../docs/embedding.md" ["blocking"];
    extensions "../docs/extensions.md" ["unstable"];
    from_the_official_crate "../docs/from-the-official-crate.md" [];
    host "../docs/host.md" ["blocking", "host"];
    limits_and_errors "../docs/limits-and-errors.md" [];
    performance "../docs/performance.md" [];
    rules "../docs/rules.md" [];
    schema "../docs/schema.md" [];
    testing "../docs/testing.md" ["testing"];
    transports "../docs/transports.md" ["blocking", "tokio", "websocket"];
    version_2 "../docs/version-2.md" ["blocking", "v2"];
    writing_a_client "../docs/writing-a-client.md" ["blocking"];
    writing_an_agent "../docs/writing-an-agent.md" ["blocking"];
}
