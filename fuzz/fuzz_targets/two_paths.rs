//! A connection decodes JSON, in any order of keys, as serde does by way of a `Value`.

#![no_main]

acp_sansio_fuzz::target!();
