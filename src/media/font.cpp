#include "media/font.h"

#include <ft2build.h>
#include FT_FREETYPE_H

#include "base/bundled.h"
#include "base/error.h"
#include "base/text.h"

namespace mlassay {
namespace {

constexpr int kDeepestFolder = 4;

void add_fonts(const fs::path& folder, int depth, std::vector<fs::path>& files) {
    for (const fs::directory_entry& entry : list_folder(folder)) {
        if (is_one_of(ascii_lower(entry.path().extension().string()), {".ttf", ".otf", ".ttc"})) {
            files.push_back(entry.path());
        } else if (depth < kDeepestFolder) {
            add_fonts(entry.path(), depth + 1, files);
        }
    }
}

}  // namespace

/// With a library of its own, since FreeType's may not be shared between threads.
struct Font::Face {
    Face() {
        if (FT_Init_FreeType(&library) != 0) throw Error("FreeType can't start");
    }
    Face(const Face&) = delete;
    Face& operator=(const Face&) = delete;
    ~Face() { FT_Done_FreeType(library); }

    FT_Library library = nullptr;
    FT_Face handle = nullptr;
};

Font Font::built_in() {
    const std::string_view bytes = bundled("font.ttf");
    auto face = std::make_shared<Face>();
    if (FT_New_Memory_Face(face->library, reinterpret_cast<const FT_Byte*>(bytes.data()),
                           static_cast<FT_Long>(bytes.size()), 0, &face->handle) != 0)
        throw Error("the built-in font is broken: build again with a TrueType file as FONT_FILE");
    return Font(face);
}

std::optional<Font> Font::open(const fs::path& file) {
    auto face = std::make_shared<Face>();
    if (FT_New_Face(face->library, file.c_str(), 0, &face->handle) != 0 || !FT_IS_SCALABLE(face->handle))
        return std::nullopt;
    return Font(face);
}

std::string Font::name() const { return face_->handle->family_name == nullptr ? "a font" : face_->handle->family_name; }

bool Font::can_write(std::u32string_view text) const {
    return std::ranges::all_of(
        text, [&](char32_t letter) { return letter == '\n' || FT_Get_Char_Index(face_->handle, letter) != 0; });
}

int Font::write(std::u32string_view line, int size, const Ink& ink) const {
    constexpr FT_Pos kUnitsPerPixel = 64;
    FT_Set_Pixel_Sizes(face_->handle, 0, static_cast<FT_UInt>(size));
    FT_Pos pen = 0;
    for (const char32_t letter : line) {
        const FT_Int32 flags = FT_LOAD_NO_BITMAP | FT_LOAD_NO_HINTING | (ink ? FT_LOAD_RENDER : 0);
        if (FT_Load_Char(face_->handle, letter, flags) != 0) continue;
        const FT_GlyphSlotRec& glyph = *face_->handle->glyph;
        const int left = static_cast<int>(pen / kUnitsPerPixel) + glyph.bitmap_left;
        for (int y = 0; ink && y < static_cast<int>(glyph.bitmap.rows); ++y) {
            for (int x = 0; x < static_cast<int>(glyph.bitmap.width); ++x)
                ink(left + x, y - glyph.bitmap_top, glyph.bitmap.buffer[(y * glyph.bitmap.pitch) + x] / 255.0);
        }
        pen += glyph.advance.x;
    }
    return static_cast<int>(pen / kUnitsPerPixel);
}

std::vector<fs::path> installed_fonts() {
    std::vector<fs::path> files;
    for (const char* folder : {"/usr/share/fonts", "/usr/local/share/fonts", "/Library/Fonts", "/System/Library/Fonts"})
        add_fonts(folder, 0, files);
    if (const fs::path home = environment_variable("HOME"); !home.empty()) {
        for (const char* folder : {".local/share/fonts", ".fonts", "Library/Fonts"}) add_fonts(home / folder, 0, files);
    }
    return files;
}

}  // namespace mlassay
