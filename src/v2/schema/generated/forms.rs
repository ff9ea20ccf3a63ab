// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

tagged! {
    /// Part of the protocol.
    pub enum ElicitationPropertySchema by "type", Inline => {
        /// Part of the protocol.
        String(StringPropertySchema) = "string", from StringPropertySchema;
        /// Part of the protocol.
        Number(NumberPropertySchema) = "number", from NumberPropertySchema;
        /// Part of the protocol.
        Integer(IntegerPropertySchema) = "integer", from IntegerPropertySchema;
        /// Part of the protocol.
        Boolean(BooleanPropertySchema) = "boolean", from BooleanPropertySchema;
        /// Part of the protocol.
        Array(MultiSelectPropertySchema) = "array", from MultiSelectPropertySchema;
        ..Unknown open []
    }
}

object! {
    /// Part of the protocol.
    pub struct ElicitationSchema {
        /// Part of the protocol.
        r#type: ElicitationSchemaType = required("type", strict), set into(ElicitationSchemaType);
        /// Part of the protocol.
        properties: BTreeMap<String, ElicitationPropertySchema> = required("properties", strict),
            new map(ElicitationPropertySchema);
        /// Part of the protocol.
        description: Option<String> = optional("description", lenient), set into(String);
        /// Part of the protocol.
        required: Option<Vec<String>> = optional("required", strict), set list(String);
        /// Part of the protocol.
        title: Option<String> = optional("title", lenient), set into(String);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

tagged! {
    /// Part of the protocol.
    pub enum MultiSelectItems by "type", Inline, implied "titled" => {
        /// Part of the protocol.
        String(StringMultiSelectItems) = "string", from StringMultiSelectItems;
        /// Part of the protocol.
        Titled(TitledMultiSelectItems) = "titled", from TitledMultiSelectItems;
        ..Unknown open []
    }
}

object! {
    /// Part of the protocol.
    pub struct MultiSelectPropertySchema {
        /// Part of the protocol.
        items: MultiSelectItems = required("items", strict), new into(MultiSelectItems);
        /// Part of the protocol.
        default_value: Option<Vec<String>> = optional("default", lenient_sifted), set list(String);
        /// Part of the protocol.
        description: Option<String> = optional("description", lenient), set into(String);
        /// Part of the protocol.
        max_items: Option<u64> = optional("maxItems", strict), set plain(u64);
        /// Part of the protocol.
        min_items: Option<u64> = optional("minItems", strict), set plain(u64);
        /// Part of the protocol.
        title: Option<String> = optional("title", lenient), set into(String);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    pub struct StringMultiSelectItems {
        /// Part of the protocol.
        r#enum: Vec<String> = required("enum", strict).within(1.0, f64::MAX), new list(String);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct StringPropertySchema {
        /// Part of the protocol.
        default_value: Option<String> = optional("default", lenient), set into(String);
        /// Part of the protocol.
        description: Option<String> = optional("description", lenient), set into(String);
        /// Part of the protocol.
        r#enum: Option<Vec<String>> = optional("enum", strict).within(1.0, f64::MAX),
            set list(String);
        /// Part of the protocol.
        format: Option<StringFormat> = optional("format", strict), set into(StringFormat);
        /// Part of the protocol.
        max_length: Option<u32> = optional("maxLength", strict), set plain(u32);
        /// Part of the protocol.
        min_length: Option<u32> = optional("minLength", strict), set plain(u32);
        /// Part of the protocol.
        one_of: Option<Vec<EnumOption>> = optional("oneOf", strict).within(1.0, f64::MAX),
            set list(EnumOption);
        /// Part of the protocol.
        title: Option<String> = optional("title", lenient), set into(String);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    pub struct TitledMultiSelectItems {
        /// Part of the protocol.
        any_of: Vec<EnumOption> = required("anyOf", strict).within(1.0, f64::MAX),
            new list(EnumOption);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
