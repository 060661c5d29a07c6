#include "services/recognised_text.h"

#include "base/text.h"

namespace mlassay {
namespace {

// The longest answer fits the smallest placeholder picture.
constexpr int kPageWidth = 320;
constexpr int kPageHeight = 240;
constexpr int kMargin = 10;
constexpr int kLetterWidth = 7;
constexpr int kLetterHeight = 20;
constexpr int kLineHeight = 26;

/// Columns and rows count letters and lines, and the ends are excluded.
Json box(int first_column, int end_column, int first_row, int end_row) {
    const int left = kMargin + (first_column * kLetterWidth);
    const int right = kMargin + (end_column * kLetterWidth);
    const int top = kMargin + (first_row * kLineHeight);
    const int bottom = kMargin + ((end_row - 1) * kLineHeight) + kLetterHeight;
    const auto corner = [](int x, int y) { return Json{{"x", x}, {"y", y}}; };
    return {{"vertices", {corner(left, top), corner(right, top), corner(right, bottom), corner(left, bottom)}}};
}

Json symbols_of(const std::u32string& word, int column, int row, bool ends_line) {
    Json symbols = Json::array();
    for (const char32_t letter : word) {
        symbols.push_back(
            {{"boundingBox", box(column, column + 1, row, row + 1)}, {"text", encode_utf8({&letter, 1})}});
        ++column;
    }
    symbols.back()["property"]["detectedBreak"]["type"] = ends_line ? "LINE_BREAK" : "SPACE";
    return symbols;
}

}  // namespace

Json recognised_text(const std::vector<std::string>& lines) {
    std::string text;
    Json annotations = Json::array();
    Json blocks = Json::array();
    int row = 0;
    int widest = 0;
    for (const std::string& line : lines) {
        const std::vector<std::string> words = split_words(line);
        if (words.empty()) continue;
        Json paragraph_words = Json::array();
        int column = 0;
        for (const std::string& word : words) {
            const std::u32string letters = decode_utf8(word);
            const int end = column + static_cast<int>(letters.size());
            const bool ends_line = &word == &words.back();
            const Json bounds = box(column, end, row, row + 1);
            annotations.push_back({{"description", word}, {"boundingPoly", bounds}});
            paragraph_words.push_back(
                {{"boundingBox", bounds}, {"symbols", symbols_of(letters, column, row, ends_line)}});
            text += word + (ends_line ? "\n" : " ");
            widest = std::max(widest, end);
            column = end + 1;
        }
        const Json bounds = box(0, column - 1, row, row + 1);
        const Json paragraph{{"boundingBox", bounds}, {"words", std::move(paragraph_words)}};
        blocks.push_back({{"boundingBox", bounds}, {"paragraphs", Json::array({paragraph})}, {"blockType", "TEXT"}});
        ++row;
    }
    if (text.empty()) return Json::object();
    text.pop_back();
    annotations.insert(annotations.begin(),
                       Json{{"locale", "en"}, {"description", text}, {"boundingPoly", box(0, widest, 0, row)}});
    const Json page{{"width", kPageWidth}, {"height", kPageHeight}, {"blocks", std::move(blocks)}};
    return {{"textAnnotations", std::move(annotations)},
            {"fullTextAnnotation", {{"pages", Json::array({page})}, {"text", text}}}};
}

}  // namespace mlassay
