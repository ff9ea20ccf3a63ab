// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct BooleanPropertySchema {
        /// Part of the protocol.
        default_value: Option<bool> = optional("default", lenient), set plain(bool);
        /// Part of the protocol.
        description: Option<String> = optional("description", lenient), set into(String);
        /// Part of the protocol.
        title: Option<String> = optional("title", lenient), set into(String);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

strings! {
    /// Part of the protocol.
    pub enum ElicitationSchemaType {
        /// Part of the protocol.
        Object = "object";
        ..Unknown
    }
    default Object
}

object! {
    /// Part of the protocol.
    pub struct EnumOption {
        /// Part of the protocol.
        r#const: String = required("const", strict), new into(String);
        /// Part of the protocol.
        title: String = required("title", strict), new into(String);
        /// Part of the protocol.
        description: Option<String> = optional("description", lenient), set into(String);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct IntegerPropertySchema {
        /// Part of the protocol.
        default_value: Option<i64> = optional("default", lenient), set plain(i64);
        /// Part of the protocol.
        description: Option<String> = optional("description", lenient), set into(String);
        /// Part of the protocol.
        maximum: Option<i64> = optional("maximum", strict), set plain(i64);
        /// Part of the protocol.
        minimum: Option<i64> = optional("minimum", strict), set plain(i64);
        /// Part of the protocol.
        title: Option<String> = optional("title", lenient), set into(String);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct NumberPropertySchema {
        /// Part of the protocol.
        default_value: Option<f64> = optional("default", lenient).within_or_absent(f64::MIN, f64::MAX),
            set plain(f64);
        /// Part of the protocol.
        description: Option<String> = optional("description", lenient), set into(String);
        /// Part of the protocol.
        maximum: Option<f64> = optional("maximum", strict).within(f64::MIN, f64::MAX),
            set plain(f64);
        /// Part of the protocol.
        minimum: Option<f64> = optional("minimum", strict).within(f64::MIN, f64::MAX),
            set plain(f64);
        /// Part of the protocol.
        title: Option<String> = optional("title", lenient), set into(String);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

strings! {
    /// Part of the protocol.
    pub enum StringFormat {
        /// Part of the protocol.
        Email = "email";
        /// Part of the protocol.
        Uri = "uri";
        /// Part of the protocol.
        Date = "date";
        /// Part of the protocol.
        DateTime = "date-time";
        ..Unknown
    }
}
