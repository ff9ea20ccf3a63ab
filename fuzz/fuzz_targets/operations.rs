//! The simulation, with the input as its choices.

#![no_main]

acp_sansio_fuzz::target!();
