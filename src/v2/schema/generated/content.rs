// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// Hints on who a block is for and how much it matters.
    #[derive(Default)]
    pub struct Annotations {
        /// Who should see it.
        audience: Option<Vec<Role>> = optional("audience", lenient_sifted), set list(Role);
        /// When its source last changed, as an ISO 8601 timestamp.
        last_modified: Option<String> = optional("lastModified", lenient), set into(String);
        /// How much it matters, from 0 to 1.
        priority: Option<f64> = optional("priority", lenient).within_or_absent(0.0, 1.0),
            set plain(f64);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Sound, carried in the message.
    pub struct AudioContent {
        /// The bytes, in base64.
        data: String = required("data", strict), new into(String);
        /// The media type, such as `image/png`.
        mime_type: MediaType = required("mimeType", strict), new into(MediaType);
        /// Hints on who a block is for and how much it matters.
        annotations: Option<Box<Annotations>> = optional("annotations", lenient),
            set into(Box<Annotations>);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// The contents of a resource that is not text.
    pub struct BlobResourceContents {
        /// The bytes, in base64.
        blob: String = required("blob", strict), new into(String);
        /// Where it came from.
        uri: String = required("uri", strict), new into(String);
        /// The media type, such as `image/png`.
        mime_type: Option<MediaType> = optional("mimeType", lenient), set into(MediaType);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// An ordinary block, as the output of a tool.
    pub struct Content {
        /// One piece of a message. A `&str` or `String` converts to a text block.
        content: ContentBlock = required("content", strict), new into(ContentBlock);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

tagged! {
    /// One piece of a message. A `&str` or `String` converts to a text block.
    pub enum ContentBlock by "type", Inline => {
        /// Text, which clients usually show as Markdown.
        Text(TextContent) = "text", from TextContent;
        /// An image, carried in the message.
        Image(ImageContent) = "image", from ImageContent;
        /// Sound, carried in the message.
        Audio(AudioContent) = "audio", from AudioContent;
        /// Points to something that the agent can fetch for itself.
        ResourceLink(ResourceLink) = "resource_link", from ResourceLink;
        /// A file or other resource, carried in the message.
        Resource(EmbeddedResource) = "resource", from EmbeddedResource;
        /// Invokes a skill from the session's list of commands. (Feature `unstable`.)
        #[cfg(feature = "unstable")]
        Skill(SkillReference) = "skill", from SkillReference;
        ..Unknown open []
    }
}

object! {
    /// A file or other resource, carried in the message.
    pub struct EmbeddedResource {
        /// The contents of an embedded resource.
        resource: EmbeddedResourceResource = required("resource", strict),
            new into(EmbeddedResourceResource);
        /// Hints on who a block is for and how much it matters.
        annotations: Option<Box<Annotations>> = optional("annotations", lenient),
            set into(Box<Annotations>);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

untagged! {
    /// The contents of an embedded resource.
    pub enum EmbeddedResourceResource {
        /// The contents of a resource that is text.
        Text(TextResourceContents), from TextResourceContents;
        /// The contents of a resource that is not text.
        Blob(BlobResourceContents), from BlobResourceContents;
    }
}

object! {
    /// A small picture for a resource.
    pub struct Icon {
        /// Its URL, which may be a `data:` one.
        src: String = required("src", strict), new into(String);
        /// The media type, such as `image/png`.
        mime_type: Option<MediaType> = optional("mimeType", lenient), set into(MediaType);
        /// The sizes that it suits, such as `48x48`.
        sizes: Option<Vec<String>> = optional("sizes", lenient_sifted), set list(String);
        /// The background that an icon was drawn for.
        theme: Option<IconTheme> = optional("theme", lenient), set into(IconTheme);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

strings! {
    /// The background that an icon was drawn for.
    pub enum IconTheme {
        /// A light one.
        Light = "light";
        /// A dark one.
        Dark = "dark";
        ..Unknown open
    }
}

object! {
    /// An image, carried in the message.
    pub struct ImageContent {
        /// The bytes, in base64.
        data: String = required("data", strict), new into(String);
        /// The media type, such as `image/png`.
        mime_type: MediaType = required("mimeType", strict), new into(MediaType);
        /// Hints on who a block is for and how much it matters.
        annotations: Option<Box<Annotations>> = optional("annotations", lenient),
            set into(Box<Annotations>);
        /// Where it came from.
        uri: Option<String> = optional("uri", lenient), set into(String);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

id! {
    /// A media type, such as `image/png`.
    pub struct MediaType;
}

object! {
    /// Points to something that the agent can fetch for itself.
    pub struct ResourceLink {
        /// A short name, such as that of the file.
        name: String = required("name", strict), new into(String);
        /// Where it is.
        uri: String = required("uri", strict), new into(String);
        /// Hints on who a block is for and how much it matters.
        annotations: Option<Box<Annotations>> = optional("annotations", lenient),
            set into(Box<Annotations>);
        /// A longer explanation for the user.
        description: Option<String> = optional("description", lenient), set into(String);
        /// Pictures to show beside it.
        icons: Option<Vec<Icon>> = optional("icons", lenient_sifted), set list(Icon);
        /// The media type, such as `image/png`.
        mime_type: Option<MediaType> = optional("mimeType", lenient), set into(MediaType);
        /// Its length in bytes.
        size: Option<u64> = optional("size", lenient), set plain(u64);
        /// A heading for the user.
        title: Option<String> = optional("title", lenient), set into(String);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Text, which clients usually show as Markdown.
    pub struct TextContent {
        /// The text itself.
        text: String = required("text", strict), new into(String);
        /// Hints on who a block is for and how much it matters.
        annotations: Option<Box<Annotations>> = optional("annotations", lenient),
            set into(Box<Annotations>);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// The contents of a resource that is text.
    pub struct TextResourceContents {
        /// The whole text.
        text: String = required("text", strict), new into(String);
        /// Where it came from.
        uri: String = required("uri", strict), new into(String);
        /// The media type, such as `image/png`.
        mime_type: Option<MediaType> = optional("mimeType", lenient), set into(MediaType);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
