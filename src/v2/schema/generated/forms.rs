// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

tagged! {
    /// One field of a form.
    pub enum ElicitationPropertySchema by "type", Inline => {
        /// A field for text, or for one choice from a list.
        String(StringPropertySchema) = "string", from StringPropertySchema;
        /// A field for any number.
        Number(NumberPropertySchema) = "number", from NumberPropertySchema;
        /// A field for a whole number.
        Integer(IntegerPropertySchema) = "integer", from IntegerPropertySchema;
        /// A field for yes or no.
        Boolean(BooleanPropertySchema) = "boolean", from BooleanPropertySchema;
        /// A field for any number of choices from a list.
        Array(MultiSelectPropertySchema) = "array", from MultiSelectPropertySchema;
        ..Unknown open []
    }
}

object! {
    /// A form: a flat list of fields, in a subset of JSON Schema.
    pub struct ElicitationSchema {
        /// The JSON type of a form's answers.
        r#type: ElicitationSchemaType = required("type", strict), set into(ElicitationSchemaType);
        /// The fields, by name.
        properties: BTreeMap<String, ElicitationPropertySchema> = required("properties", strict),
            new map(ElicitationPropertySchema);
        /// A longer explanation for the user.
        description: Option<String> = optional("description", lenient), set into(String);
        /// The names of those that must be filled in.
        required: Option<Vec<String>> = optional("required", strict), set list(String);
        /// A heading for the user.
        title: Option<String> = optional("title", lenient), set into(String);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

tagged! {
    /// The choices of a multi-select.
    pub enum MultiSelectItems by "type", Inline, implied "titled" => {
        /// Choices that are shown as they are.
        String(StringMultiSelectItems) = "string", from StringMultiSelectItems;
        /// Choices that each have a title.
        Titled(TitledMultiSelectItems) = "titled", from TitledMultiSelectItems;
        ..Unknown open []
    }
}

object! {
    /// A field for any number of choices from a list.
    pub struct MultiSelectPropertySchema {
        /// The choices of a multi-select.
        items: MultiSelectItems = required("items", strict), new into(MultiSelectItems);
        /// What the form starts out with.
        default_value: Option<Vec<String>> = optional("default", lenient_sifted), set list(String);
        /// A longer explanation for the user.
        description: Option<String> = optional("description", lenient), set into(String);
        /// The most that may be chosen.
        max_items: Option<u64> = optional("maxItems", strict), set plain(u64);
        /// The fewest that may be chosen.
        min_items: Option<u64> = optional("minItems", strict), set plain(u64);
        /// A heading for the user.
        title: Option<String> = optional("title", lenient), set into(String);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Choices that are shown as they are.
    pub struct StringMultiSelectItems {
        /// The values to choose from.
        r#enum: Vec<String> = required("enum", strict).within(1.0, f64::MAX), new list(String);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// A field for text, or for one choice from a list.
    #[derive(Default)]
    pub struct StringPropertySchema {
        /// What the form starts out with.
        default_value: Option<String> = optional("default", lenient), set into(String);
        /// A longer explanation for the user.
        description: Option<String> = optional("description", lenient), set into(String);
        /// The choices, shown as they are.
        r#enum: Option<Vec<String>> = optional("enum", strict).within(1.0, f64::MAX),
            set list(String);
        /// A form that text must have.
        format: Option<StringFormat> = optional("format", strict), set into(StringFormat);
        /// The most characters allowed.
        max_length: Option<u32> = optional("maxLength", strict), set plain(u32);
        /// The fewest characters allowed.
        min_length: Option<u32> = optional("minLength", strict), set plain(u32);
        /// The choices, each with a title.
        one_of: Option<Vec<EnumOption>> = optional("oneOf", strict).within(1.0, f64::MAX),
            set list(EnumOption);
        /// A heading for the user.
        title: Option<String> = optional("title", lenient), set into(String);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Choices that each have a title.
    pub struct TitledMultiSelectItems {
        /// The values to choose from.
        any_of: Vec<EnumOption> = required("anyOf", strict).within(1.0, f64::MAX),
            new list(EnumOption);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
