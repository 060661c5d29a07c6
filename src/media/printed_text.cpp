#include "media/printed_text.h"

#include <fmt/ranges.h>

#include "base/error.h"
#include "base/text.h"
#include "media/backdrops.h"
#include "media/font.h"
#include "media/wording.h"

namespace mlassay {
namespace {

constexpr int kLongestSide = 800;
constexpr int kMargin = 16;
constexpr int kSmallestSize = 14;
constexpr std::size_t kLongestText = 1000;

struct Fonts {
    std::vector<Font> printed;
    std::vector<Font> handwritten;
};

/// Known ones, since a machine also has fonts of symbols. Any other is taken only where none of them will do.
Fonts fonts_for(Workshop& shop, const std::u32string& text) {
    const auto add = [&](const std::optional<Font>& font, std::vector<Font>& fonts) {
        if (font && font->can_write(text)) fonts.push_back(*font);
    };
    const std::vector<std::string> printed = phrases("printed_fonts");
    const std::vector<std::string> handwritten = phrases("handwriting_fonts");
    const std::vector<fs::path> files = installed_fonts();
    Fonts fonts;
    add(Font::built_in(), fonts.printed);
    bool has_handwriting = false;
    for (const fs::path& file : files) {
        if (has(printed, file.stem().string())) add(Font::open(file), fonts.printed);
        if (!has(handwritten, file.stem().string())) continue;
        add(Font::open(file), fonts.handwritten);
        has_handwriting = true;
    }
    for (const fs::path& file : files) {
        if (fonts.printed.empty()) add(Font::open(file), fonts.printed);
    }
    if (!has_handwriting)
        shop.note("handwriting",
                  "No handwriting font was found, so texts in pictures are all printed. Install fonts-breip or "
                  "fonts-dkg-handwriting.");
    return fonts;
}

/// Scaled so that letters are neither specks nor blocks on it. Nothing for a format that can't be decoded.
std::optional<Picture> as_background(const Sample& sample, const SizeLimit& largest) {
    try {
        const Picture picture = decode_picture(read_file(sample.file).value_or(""), largest);
        const int longest = std::max(picture.width, picture.height);
        const auto fitted = [&](std::int64_t side) {
            return std::max(1, static_cast<int>(side * kLongestSide / longest));
        };
        return picture.scaled(fitted(picture.width), fitted(picture.height));
    } catch (const Error&) {
        return std::nullopt;
    }
}

struct Block {
    std::vector<std::u32string> lines;
    int size = 0;
    int width = 0;  // these two with the margins
    int height = 0;

    [[nodiscard]] int line_height() const { return size * 3 / 2; }
    [[nodiscard]] bool fits(const Picture& picture) const { return width <= picture.width && height <= picture.height; }
};

/// Lines are never broken, since the text that is read must contain the subject as it is.
Block lay_out(const std::string& text, const Font& font, int size, const Picture& picture) {
    Block block;
    for (const std::string& line : split(text, '\n')) block.lines.push_back(decode_utf8(line));
    for (block.size = size;; --block.size) {
        block.width = 0;
        for (const std::u32string& line : block.lines)
            block.width = std::max(block.width, font.write(line, block.size, {}));
        block.width += 2 * kMargin;
        block.height = (static_cast<int>(block.lines.size()) * block.line_height()) + (2 * kMargin);
        if (block.fits(picture) || block.size <= kSmallestSize) return block;
    }
}

/// On a pale panel, as on a sign, so that a person could read it on any background.
void print(Picture& picture, const Block& block, const Font& font, Random& random) {
    constexpr std::array<Colour, 3> kInks{{{0, 0, 0}, {20, 30, 110}, {50, 50, 50}}};
    const auto left = static_cast<int>(random.between(0, picture.width - block.width));
    const auto top = static_cast<int>(random.between(0, picture.height - block.height));
    for (int y = 0; y < block.height; ++y) {
        for (int x = 0; x < block.width; ++x) picture.blend(left + x, top + y, {255, 255, 255}, 0.88);
    }
    const Colour ink = random.pick(kInks);
    int baseline = top + kMargin + block.size;
    for (const std::u32string& line : block.lines) {
        font.write(line, block.size,
                   [&](int x, int y, double share) { picture.blend(left + kMargin + x, baseline + y, ink, share); });
        baseline += block.line_height();
    }
}

std::string among_other_lines(const std::string& subject, std::vector<std::string> others, Random& random) {
    shuffle(others, random);
    others.resize(std::min(others.size(), 1 + random.below(3)));
    others.insert(others.begin() + random.between(0, std::ssize(others)), subject);
    return fmt::format("{}", fmt::join(others, "\n"));
}

Sample render(Workshop& shop, const Wish& wish, const Fonts& fonts, std::size_t turn, Random& random) {
    const bool by_hand = turn % 3 == 2 && !fonts.handwritten.empty();
    const Font& font = random.pick(by_hand ? fonts.handwritten : fonts.printed);
    Sample sample{.label = wish.subject,
                  .text = replace_all(replace_all(wish.subject, "\t", " "), "\r", ""),
                  .source = "rendered"};
    if (!wish.alone && turn % 4 != 0) {
        const std::string longer = among_other_lines(sample.text, phrases("printed_lines", wish.avoid), random);
        if (font.can_write(decode_utf8(longer))) sample.text = longer;
    }
    sample.name = fmt::format("\"{}\" in {} ({})", abbreviate(printable(wish.subject), 30), font.name(), turn + 1);

    const Sample* behind = wish.backgrounds.empty() ? nullptr : &wish.backgrounds[turn % wish.backgrounds.size()];
    std::optional<Picture> photo =
        behind == nullptr ? std::nullopt : as_background(*behind, shop.settings().limits.picture);
    if (!photo) behind = nullptr;
    Picture picture = photo ? std::move(*photo) : turn % 5 == 4 ? random_picture(random) : blank_picture(random);
    const Block block =
        lay_out(sample.text, font, static_cast<int>(random.between(28, 48)) + (by_hand ? 12 : 0), picture);
    if (!block.fits(picture))
        picture = picture.scaled(std::max(picture.width, block.width), std::max(picture.height, block.height));
    print(picture, block, font, random);
    if (behind != nullptr) {
        sample.name += " on " + behind->name;
        sample.licence = behind->licence;
    }
    return shop.with_file(std::move(sample), picture.as_jpeg(), ".jpg");
}

void add_rendered(Workshop& shop, const Wish& wish, std::size_t first_turn, std::size_t count, Basket& basket) {
    if (count == 0 || trim(wish.subject).empty()) return;
    const std::string shown = abbreviate(printable(wish.subject), 30);
    const std::u32string letters = decode_utf8(replace_all(replace_all(wish.subject, "\t", " "), "\r", ""));
    if (letters.size() > kLongestText) {
        shop.note("long " + shown, fmt::format("\"{}\" is longer than the {} characters that are printed on a picture. "
                                               "Give pictures of it with --media.",
                                               shown, kLongestText));
        return;
    }
    const Fonts fonts = fonts_for(shop, letters);
    if (fonts.printed.empty()) {
        shop.note(
            "font " + shown,
            fmt::format("No font has all the characters of \"{}\". Install one that does, such as fonts-noto.", shown));
        return;
    }
    Random random = shop.random(wish.subject);
    for (std::size_t turn = first_turn; turn < first_turn + count; ++turn) {
        shop.throw_if_cancelled();
        basket.add(render(shop, wish, fonts, turn, random));
    }
}

}  // namespace

void find_printed_texts(Workshop& shop, const Wish& wish, Basket& basket) {
    // A picture in `dog/` shows a dog and not the word, so only one that is listed with its text counts.
    for (const Sample& sample :
         shop.from_user(Medium::picture, wish.subject, [](const std::string& /*label*/) { return true; })) {
        const bool suits = wish.alone ? trim(sample.text) == wish.subject : contains(sample.text, wish.subject);
        if (suits && !sample.text.empty() && !mentions_any(sample.text, wish.avoid)) basket.add(sample);
    }
    add_rendered(shop, wish, 0, basket.room(), basket);
}

void find_other_printed_texts(Workshop& shop, const Wish& like, const std::vector<std::string>& subjects,
                              Basket& basket) {
    const std::size_t wordless = basket.room() / 4;
    Random random = shop.random("pictures without words");
    for (std::size_t i = 1; i <= wordless; ++i) {
        const Sample sample{.name = fmt::format("picture without words {}", i), .source = "made"};
        basket.add(shop.with_file(sample, (i == 1 ? blank_picture(random) : random_picture(random)).as_jpeg(), ".jpg"));
    }
    Wish other = like;
    other.avoid = subjects;
    const std::vector<std::string> lines = phrases("printed_lines", subjects);
    for (std::size_t i = 0; i < lines.size(); ++i) {
        other.subject = lines[i];
        const std::size_t left = lines.size() - i;
        add_rendered(shop, other, i, (basket.room() + left - 1) / left, basket);
    }
}

}  // namespace mlassay
