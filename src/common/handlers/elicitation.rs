//! An elicitation whose mode is known, as its handler gets it.

use super::schema::*;

macro_rules! requests {
    ($($(#[$doc:meta])* $name:ident: $variant:ident($mode:ty);)*) => {$(
        $(#[$doc])*
        #[derive(Debug, Clone, PartialEq)]
        #[non_exhaustive]
        pub struct $name {
            /// What is being asked and why, for the user.
            pub message: String,
            /// What to show, and the session or request that the question belongs to.
            pub mode: $mode,
            /// Custom data, to which the protocol gives no meaning.
            pub meta: Option<Meta>,
        }

        impl $name {
            pub(super) fn fits(request: &CreateElicitationRequest) -> bool {
                matches!(request.mode, ElicitationMode::$variant(_))
            }

            pub(super) fn narrow(request: CreateElicitationRequest) -> Self {
                let ElicitationMode::$variant(mode) = request.mode else {
                    unreachable!("a route takes only the requests that fit");
                };
                Self { message: request.message, mode, meta: request.meta }
            }
        }
    )*};
}

requests! {
    /// A [`CreateElicitationRequest`] that asks the user to fill in a form.
    FormRequest: Form(ElicitationFormMode);
    /// A [`CreateElicitationRequest`] that asks the user to open a URL.
    UrlRequest: Url(ElicitationUrlMode);
}
