// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct Annotations {
        /// Part of the protocol.
        audience: Option<Vec<Role>> = optional("audience", lenient_sifted), set list(Role);
        /// Part of the protocol.
        last_modified: Option<String> = optional("lastModified", lenient), set into(String);
        /// Part of the protocol.
        priority: Option<f64> = optional("priority", lenient).within_or_absent(0.0, 1.0),
            set plain(f64);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    pub struct AudioContent {
        /// Part of the protocol.
        data: String = required("data", strict), new into(String);
        /// Part of the protocol.
        mime_type: MediaType = required("mimeType", strict), new into(MediaType);
        /// Part of the protocol.
        annotations: Option<Box<Annotations>> = optional("annotations", lenient),
            set into(Box<Annotations>);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    pub struct BlobResourceContents {
        /// Part of the protocol.
        blob: String = required("blob", strict), new into(String);
        /// Part of the protocol.
        uri: String = required("uri", strict), new into(String);
        /// Part of the protocol.
        mime_type: Option<MediaType> = optional("mimeType", lenient), set into(MediaType);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    pub struct Content {
        /// Part of the protocol.
        content: ContentBlock = required("content", strict), new into(ContentBlock);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

tagged! {
    /// Part of the protocol.
    pub enum ContentBlock by "type", Inline => {
        /// Part of the protocol.
        Text(TextContent) = "text", from TextContent;
        /// Part of the protocol.
        Image(ImageContent) = "image", from ImageContent;
        /// Part of the protocol.
        Audio(AudioContent) = "audio", from AudioContent;
        /// Part of the protocol.
        ResourceLink(ResourceLink) = "resource_link", from ResourceLink;
        /// Part of the protocol.
        Resource(EmbeddedResource) = "resource", from EmbeddedResource;
        /// Part of the protocol.
        #[cfg(feature = "unstable")]
        Skill(SkillReference) = "skill", from SkillReference;
        ..Unknown open []
    }
}

object! {
    /// Part of the protocol.
    pub struct EmbeddedResource {
        /// Part of the protocol.
        resource: EmbeddedResourceResource = required("resource", strict),
            new into(EmbeddedResourceResource);
        /// Part of the protocol.
        annotations: Option<Box<Annotations>> = optional("annotations", lenient),
            set into(Box<Annotations>);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

untagged! {
    /// Part of the protocol.
    pub enum EmbeddedResourceResource {
        /// Part of the protocol.
        Text(TextResourceContents), from TextResourceContents;
        /// Part of the protocol.
        Blob(BlobResourceContents), from BlobResourceContents;
    }
}

object! {
    /// Part of the protocol.
    pub struct Icon {
        /// Part of the protocol.
        src: String = required("src", strict), new into(String);
        /// Part of the protocol.
        mime_type: Option<MediaType> = optional("mimeType", lenient), set into(MediaType);
        /// Part of the protocol.
        sizes: Option<Vec<String>> = optional("sizes", lenient_sifted), set list(String);
        /// Part of the protocol.
        theme: Option<IconTheme> = optional("theme", lenient), set into(IconTheme);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

strings! {
    /// Part of the protocol.
    pub enum IconTheme {
        /// Part of the protocol.
        Light = "light";
        /// Part of the protocol.
        Dark = "dark";
        ..Unknown open
    }
}

object! {
    /// Part of the protocol.
    pub struct ImageContent {
        /// Part of the protocol.
        data: String = required("data", strict), new into(String);
        /// Part of the protocol.
        mime_type: MediaType = required("mimeType", strict), new into(MediaType);
        /// Part of the protocol.
        annotations: Option<Box<Annotations>> = optional("annotations", lenient),
            set into(Box<Annotations>);
        /// Part of the protocol.
        uri: Option<String> = optional("uri", lenient), set into(String);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

id! {
    /// Part of the protocol.
    pub struct MediaType;
}

object! {
    /// Part of the protocol.
    pub struct ResourceLink {
        /// Part of the protocol.
        name: String = required("name", strict), new into(String);
        /// Part of the protocol.
        uri: String = required("uri", strict), new into(String);
        /// Part of the protocol.
        annotations: Option<Box<Annotations>> = optional("annotations", lenient),
            set into(Box<Annotations>);
        /// Part of the protocol.
        description: Option<String> = optional("description", lenient), set into(String);
        /// Part of the protocol.
        icons: Option<Vec<Icon>> = optional("icons", lenient_sifted), set list(Icon);
        /// Part of the protocol.
        mime_type: Option<MediaType> = optional("mimeType", lenient), set into(MediaType);
        /// Part of the protocol.
        size: Option<u64> = optional("size", lenient), set plain(u64);
        /// Part of the protocol.
        title: Option<String> = optional("title", lenient), set into(String);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    pub struct TextContent {
        /// Part of the protocol.
        text: String = required("text", strict), new into(String);
        /// Part of the protocol.
        annotations: Option<Box<Annotations>> = optional("annotations", lenient),
            set into(Box<Annotations>);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    pub struct TextResourceContents {
        /// Part of the protocol.
        text: String = required("text", strict), new into(String);
        /// Part of the protocol.
        uri: String = required("uri", strict), new into(String);
        /// Part of the protocol.
        mime_type: Option<MediaType> = optional("mimeType", lenient), set into(MediaType);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
