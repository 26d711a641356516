/* A class's page in the editor's help. Godot knows the signatures, and merges these texts in. */
#include "bind/class.h"
#include "bind/signature.h"

static void add_element(lw_buffer *page, const char *tag, const char *text) {
    lw_buffer_format(page, "<%s>", tag);
    lw_buffer_xml(page, text);
    lw_buffer_format(page, "</%s>", tag);
}

static void add_section(lw_buffer *page, const gd_class *type, const char *tag, gd_keyword first,
                        gd_keyword last) {
    lw_buffer_format(page, "<%ss>", tag);
    for (const gd_member *member = type->members; member->declaration; member++) {
        gd_signature signature = gd_signature_parse(member->declaration);
        if (signature.keyword < first || signature.keyword > last) {
            continue;
        }
        lw_buffer_format(page, "<%s name=\"%s\"", tag, signature.self.name);
        if (signature.keyword < GD_VAR) {
            lw_buffer_text(page, ">");
            add_element(page, "description", member->help);
        } else {
            lw_buffer_format(page, " type=\"%s\" value=\"", signature.self.type_name);
            lw_buffer_xml(page, signature.self.fallback);
            lw_buffer_text(page, "\">");
            lw_buffer_xml(page, member->help);
        }
        lw_buffer_format(page, "</%s>", tag);
    }
    lw_buffer_format(page, "</%ss>", tag);
}

void gd_class_load_help(const gd_class *type) {
    if (!type->help) {
        return;
    }
    lw_buffer page = {0};
    lw_buffer_format(&page, "<?xml version=\"1.0\"?><class name=\"%s\" inherits=\"%s\">",
                     type->name, type->parent);
    add_element(&page, "brief_description", type->brief);
    add_element(&page, "description", type->help);
    add_section(&page, type, "method", GD_FUNC, GD_VIRTUAL);
    add_section(&page, type, "member", GD_VAR, GD_VAR);
    add_section(&page, type, "signal", GD_SIGNAL, GD_SIGNAL);
    add_section(&page, type, "constant", GD_CONST, GD_CONST);
    lw_buffer_text(&page, "</class>");
    /* Only the editor has this function. */
    GDExtensionsInterfaceEditorHelpLoadXmlFromUtf8Chars load =
        (GDExtensionsInterfaceEditorHelpLoadXmlFromUtf8Chars)(void (*)(void))godot.find(
            "editor_help_load_xml_from_utf8_chars");
    if (load) {
        load(gd_pooled_chars(lw_buffer_take(&page)));
    }
    lw_buffer_release(&page);
}
