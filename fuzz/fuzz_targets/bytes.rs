//! Raw bytes into each role: the events do not depend on how they are split.

#![no_main]

acp_sansio_fuzz::target!();
