// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// A field for yes or no.
    #[derive(Default)]
    pub struct BooleanPropertySchema {
        /// What the form starts out with.
        default_value: Option<bool> = optional("default", lenient), set plain(bool);
        /// A longer explanation for the user.
        description: Option<String> = optional("description", lenient), set into(String);
        /// A heading for the user.
        title: Option<String> = optional("title", lenient), set into(String);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

strings! {
    /// The JSON type of a form's answers.
    pub enum ElicitationSchemaType {
        /// The only one there is.
        Object = "object";
        ..Unknown
    }
    default Object
}

object! {
    /// A choice in a form.
    pub struct EnumOption {
        /// The value that choosing it gives.
        r#const: String = required("const", strict), new into(String);
        /// What the user sees.
        title: String = required("title", strict), new into(String);
        /// A longer explanation for the user.
        description: Option<String> = optional("description", lenient), set into(String);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// A field for a whole number.
    #[derive(Default)]
    pub struct IntegerPropertySchema {
        /// What the form starts out with.
        default_value: Option<i64> = optional("default", lenient), set plain(i64);
        /// A longer explanation for the user.
        description: Option<String> = optional("description", lenient), set into(String);
        /// The greatest value that is allowed.
        maximum: Option<i64> = optional("maximum", strict), set plain(i64);
        /// The least value that is allowed.
        minimum: Option<i64> = optional("minimum", strict), set plain(i64);
        /// A heading for the user.
        title: Option<String> = optional("title", lenient), set into(String);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// A field for any number.
    #[derive(Default)]
    pub struct NumberPropertySchema {
        /// What the form starts out with.
        default_value: Option<f64> = optional("default", lenient).within_or_absent(f64::MIN, f64::MAX),
            set plain(f64);
        /// A longer explanation for the user.
        description: Option<String> = optional("description", lenient), set into(String);
        /// The greatest value that is allowed.
        maximum: Option<f64> = optional("maximum", strict).within(f64::MIN, f64::MAX),
            set plain(f64);
        /// The least value that is allowed.
        minimum: Option<f64> = optional("minimum", strict).within(f64::MIN, f64::MAX),
            set plain(f64);
        /// A heading for the user.
        title: Option<String> = optional("title", lenient), set into(String);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

strings! {
    /// A form that text must have.
    pub enum StringFormat {
        /// An email address.
        Email = "email";
        /// A URI.
        Uri = "uri";
        /// A day, such as `2030-01-31`.
        Date = "date";
        /// An RFC 3339 timestamp.
        DateTime = "date-time";
        ..Unknown
    }
}
