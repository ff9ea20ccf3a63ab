//! Decoding and encoding any params or result reaches a fixed point at once.

#![no_main]

acp_sansio_fuzz::target!();
