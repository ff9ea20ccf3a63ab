//! What the handler traits promise, tested once and run over every transport.
#![cfg(unix)]

mod cancelling;
mod capabilities;
mod closing;
mod compiling;
mod executors;
mod failing;
mod frames;
mod ordering;
mod peers;
mod rigs;
mod routing;
mod streams;

/// Runs each scenario on each rig.
macro_rules! suite {
    ($($(#[$gate:meta])* $rig:ident: $ty:ty),* => $scenarios:tt) => {$(
        $(#[$gate])*
        mod $rig {
            suite!(@on $ty, $scenarios);
        }
    )*};
    (@on $rig:ty, { $($topic:ident { $($scenario:ident),* $(,)? })* }) => {$($(
        #[test]
        fn $scenario() {
            crate::rigs::run::<$rig>(crate::$topic::$scenario::<$rig>);
        }
    )*)*};
}

suite! {
    memory: crate::rigs::Memory,
    blocking: crate::rigs::Blocking,
    tokio: crate::rigs::Tokio,
    smol: crate::rigs::Smol,
    #[cfg(feature = "websocket")]
    websocket_blocking: crate::rigs::websocket::Blocking,
    #[cfg(feature = "websocket")]
    websocket_tokio: crate::rigs::websocket::Tokio,
    #[cfg(feature = "websocket")]
    websocket_smol: crate::rigs::websocket::Smol
    => {
        ordering {
            a_request_handler_can_await_the_peer,
            updates_are_handled_before_the_response_that_follows_them,
            a_notification_handler_can_await_the_peer,
            a_notification_handler_can_await_a_call_that_calls_back,
            a_notification_handler_can_run_a_whole_turn,
            a_notification_handler_can_await_a_thread_that_awaits_the_peer,
            a_handle_kept_from_a_notification_handler_waits_its_turn,
            a_notification_handler_can_await_a_stored_handle_under_any_combinator,
            a_call_beside_a_waiting_notification_handler_waits_its_turn,
            a_request_waits_until_earlier_notifications_have_started,
            a_waiting_notification_handler_fails_at_the_payload_limit,
            other_requests_are_served_while_a_dialog_is_open,
            a_sessions_turns_run_one_at_a_time,
            both_sides_can_flood_each_other,
        }
        cancelling {
            a_cancel_before_the_handler_starts_is_seen,
            a_cancel_gets_into_a_tight_send_loop,
            a_cancel_ends_a_pending_permission_on_both_sides,
            a_cancel_closes_a_dialog_that_an_update_waits_for,
            a_cancelled_turn_is_cancelled_whatever_its_handler_returns,
            cancel_and_wait_frees_the_session,
            a_dropped_call_is_withdrawn,
            a_dropped_prompt_keeps_its_session_busy,
            a_prompt_is_sent_unpolled_behind_a_busy_session_and_blocked_output,
            a_prompt_made_before_the_handshake_is_sent_unpolled_in_its_turn,
            closing_a_session_cancels_its_turn,
        }
        failing {
            a_handlers_error_fails_its_request_alone,
            a_handlers_panic_fails_its_request_alone,
            a_notification_handlers_failure_is_a_diagnostic,
            a_result_that_breaks_a_rule_fails_the_call_and_is_reported,
            a_refused_handshake_fails_every_call,
        }
        closing {
            a_handle_fails_cleanly_after_the_close,
            closing_fails_open_calls_and_drops_handlers,
            closing_does_not_wait_for_a_silent_peer,
            dropping_the_connection_fails_its_handles,
            dropping_the_last_handle_closes_the_connection,
            a_handler_that_ignores_the_end_is_dropped,
        }
        streams {
            a_stream_has_updates_and_turn_ends_in_order,
            a_stream_shows_where_a_replay_ends,
            a_stream_made_with_its_session_has_the_first_updates,
            an_unread_stream_ends_at_the_limit_and_the_turn_goes_on,
            a_stream_ends_with_its_session,
            asking_collects_the_text_or_fails_at_once,
            a_refused_prompt_ends_in_the_stream_unless_a_turn_is_open,
            a_session_tells_its_directories_on_both_sides,
        }
        capabilities {
            every_agent_method_is_routed_and_advertised,
            every_client_method_is_routed_and_advertised,
            what_is_not_switched_on_is_neither_advertised_nor_sent,
            a_terminal_is_released_when_dropped_or_abandoned,
            extensions_are_typed_and_the_rest_is_raw,
        }
    }
}
