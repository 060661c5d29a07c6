#include "services/steps/recognised_text.h"

#include <fmt/ranges.h>

#include "base/text.h"
#include "services/call/drawn.h"
#include "services/steps/geometry.h"

namespace mlassay {
namespace {

// The smallest placeholder picture.
constexpr int kPageWidth = 320;
constexpr int kPageHeight = 240;
constexpr int kMargin = 10;
constexpr int kWidestLetter = 14;
constexpr int kTallestLine = 26;

using Line = std::vector<std::string>;

int length_of(const std::string& text) { return static_cast<int>(decode_utf8(text).size()); }

/// Sets lines in letters that are small enough for the page.
class Page {
public:
    Page(int columns, int rows, int margin, Json confidence)
        : margin_(margin),
          letter_width_(std::clamp((kPageWidth - (2 * kMargin)) / columns, 1, kWidestLetter)),
          line_height_(std::clamp((kPageHeight - (2 * kMargin)) / rows, 2, kTallestLine)),
          confidence_(std::move(confidence)) {}

    /// Columns and rows count letters and lines, and the ends are excluded.
    [[nodiscard]] Json box(int first_column, int end_column, int first_row, int end_row) const {
        return {{"vertices", corners(margin_ + (first_column * letter_width_), margin_ + (first_row * line_height_),
                                     margin_ + (end_column * letter_width_), margin_ + (end_row * line_height_) - 1)}};
    }

    [[nodiscard]] Json part(Json fields) const {
        if (!confidence_.is_null()) fields["confidence"] = confidence_;
        return fields;
    }

    [[nodiscard]] Json word(const std::string& text, int column, int row, bool ends_line) const {
        const Json bounds = box(column, column + length_of(text), row, row + 1);
        Json symbols = Json::array();
        for (const char32_t letter : decode_utf8(text)) {
            symbols.push_back(
                part({{"boundingBox", box(column, column + 1, row, row + 1)}, {"text", encode_utf8({&letter, 1})}}));
            ++column;
        }
        symbols.back()["property"]["detectedBreak"]["type"] = ends_line ? "LINE_BREAK" : "SPACE";
        return part({{"boundingBox", bounds}, {"symbols", std::move(symbols)}});
    }

private:
    int margin_;
    int letter_width_;
    int line_height_;
    Json confidence_;
};

}  // namespace

void lay_out_text(Json& node, const Json& /*step*/, const Asked& /*asked*/) {
    const Json drawn = node.at("text");
    std::vector<Line> lines;
    std::string text;
    int columns = 0;
    for (const std::string& line : split(text_in(drawn), '\n')) {
        Line words = split_words(line);
        if (words.empty()) continue;
        const std::string tidied = fmt::format("{}", fmt::join(words, " "));
        text += (lines.empty() ? "" : "\n") + tidied;
        columns = std::max(columns, length_of(tidied));
        lines.push_back(std::move(words));
    }
    if (lines.empty()) {
        node = Json::object();
        return;
    }

    const int rows = static_cast<int>(lines.size());
    const Page page(columns, rows, plain(member(node, "at_edge")) == true ? 0 : kMargin, member(node, "confidence"));
    const Json whole = with_value(drawn, text);
    Json annotations = Json::array();
    annotations.push_back({{"locale", "en"}, {"description", whole}, {"boundingPoly", page.box(0, columns, 0, rows)}});
    Json blocks = Json::array();
    int row = 0;
    for (const Line& line : lines) {
        Json words = Json::array();
        int column = 0;
        for (const std::string& word : line) {
            words.push_back(page.word(word, column, row, &word == &line.back()));
            annotations.push_back({{"description", word_of(drawn, annotations.size() - 1, word)},
                                   {"boundingPoly", words.back().at("boundingBox")}});
            column += length_of(word) + 1;
        }
        const Json bounds = page.box(0, column - 1, row, row + 1);
        const Json paragraph = page.part({{"boundingBox", bounds}, {"words", std::move(words)}});
        blocks.push_back(
            page.part({{"boundingBox", bounds}, {"paragraphs", Json::array({paragraph})}, {"blockType", "TEXT"}}));
        ++row;
    }
    Json sheet = page.part({{"width", kPageWidth}, {"height", kPageHeight}, {"blocks", std::move(blocks)}});
    sheet["property"]["detectedLanguages"].push_back({{"languageCode", "en"}, {"confidence", 1.0}});
    node = {{"textAnnotations", std::move(annotations)},
            {"fullTextAnnotation", {{"pages", Json::array({std::move(sheet)})}, {"text", whole}}}};
}

}  // namespace mlassay
