#include "search/candidates.h"

#include <fmt/format.h>

#include <cmath>
#include <ranges>
#include <set>

#include "base/text.h"

namespace mlassay {
namespace {

constexpr std::size_t kMostPieces = 16;
constexpr std::size_t kMostTexts = 4000;
constexpr int kDrawn = 30;

class CandidateList {
public:
    explicit CandidateList(const Domain& domain) : domain_(domain) {}

    void add(Atom atom) {
        Value value{std::move(atom), {}};
        if (seen_.insert(fingerprint(value)).second && contains(domain_, value)) values_.push_back(std::move(value));
    }

    [[nodiscard]] std::size_t size() const { return values_.size(); }
    std::vector<Value> take() { return std::move(values_); }

private:
    const Domain& domain_;
    std::set<std::uint64_t> seen_;
    std::vector<Value> values_;
};

/// The runs of letters and of digits: an input may be formatted into the text that it is compared with.
std::vector<std::string> parts_of(const std::vector<std::string>& texts) {
    const auto kind_of = [](char letter) {
        return std::isdigit(static_cast<unsigned char>(letter)) != 0
                   ? 1
                   : 2 * static_cast<int>(std::isalpha(static_cast<unsigned char>(letter)) != 0);
    };
    std::vector<std::string> parts;
    for (const std::string& text : texts) {
        for (std::size_t i = 0; i < text.size(); ++i) {
            if (kind_of(text[i]) == 0) continue;
            if (i == 0 || kind_of(text[i - 1]) != kind_of(text[i])) parts.emplace_back();
            parts.back() += text[i];
        }
    }
    return parts;
}

/// Those of the goal's condition come first, then those of the conditions before it.
std::vector<std::string> pieces_of(std::span<const Condition* const> conditions) {
    std::vector<std::string> pieces;
    const auto add = [&](const std::string& piece) {
        if (pieces.size() < kMostPieces && !piece.empty() && !has(pieces, piece)) pieces.push_back(piece);
    };
    for (const Condition* condition : std::views::reverse(conditions)) {
        for (const std::string& text : condition->texts) add(text);
        if (condition != conditions.back()) continue;
        for (const std::string& part : parts_of(condition->texts)) add(part);
        for (const double number : condition->numbers) {
            for (const double near : {number, number + 1, number - 1}) add(fmt::to_string(near));
        }
        // One step of arithmetic undone, as in `int(text) * 2 == 128`.
        if (const std::vector<double>& numbers = condition->numbers; numbers.size() == 2) {
            for (const double undone :
                 {numbers[0] / numbers[1], numbers[0] * numbers[1], numbers[0] - numbers[1], numbers[0] + numbers[1]})
                add(fmt::to_string(undone));
        }
    }
    return pieces;
}

void add_texts(const Texts& texts, const std::string& current, std::span<const Condition* const> conditions,
               CandidateList& out) {
    const auto add = [&](const std::string& text) {
        std::u32string letters = decode_utf8(text);
        letters.resize(std::max(letters.size(), texts.min), U'a');
        if (out.size() < kMostTexts) out.add(encode_utf8(letters));
    };
    std::vector<std::string> pieces = pieces_of(conditions);
    std::vector<std::string> joints{"", " ", "\n"};
    for (const std::string& piece : pieces) {
        if (piece.size() <= 2 && joints.size() < 6 && !has(joints, piece) &&
            std::isalnum(static_cast<unsigned char>(piece[0])) == 0)
            joints.push_back(piece);
    }
    for (const std::string& piece : pieces) {
        for (const std::string& spelling : {piece, ascii_lower(piece), ascii_upper(piece)}) add(spelling);
    }
    pieces.insert(pieces.end(), {"1", "0", "a", "1.5", "-1"});
    for (const std::string& piece : pieces) {
        add(piece);
        add(replace_all(current, piece, ""));
        for (const std::string& joint : joints) {
            add(fmt::format("{}{}{}", current, joint, piece));
            add(fmt::format("{}{}{}", piece, joint, current));
            // In place of the last part, or the first.
            if (!joint.empty() && contains(current, joint))
                add(current.substr(0, current.rfind(joint) + joint.size()) + piece);
            if (!joint.empty() && contains(current, joint)) add(piece + current.substr(current.find(joint)));
        }
    }
    add("");
    for (const double number : conditions.back()->numbers) {
        for (const double size : {number, number + 1, number - 1}) {
            if (size < 0 || size > static_cast<double>(std::min<std::size_t>(texts.max, kMostTexts))) continue;
            const auto count = static_cast<std::size_t>(size);
            std::u32string resized = decode_utf8(current);
            resized.resize(count, U'a');
            add(encode_utf8(resized));
            for (const std::string& joint : joints) {
                std::string parts = current.empty() ? "a" : current;
                for (std::size_t part = 1; part < count && parts.size() < texts.max; ++part) add(parts += joint + "a");
            }
        }
    }
    for (const std::string& second : pieces) {
        for (const std::string& first : pieces) {
            for (const std::string& joint : joints) add(fmt::format("{}{}{}", first, joint, second));
        }
    }
}

}  // namespace

std::vector<Value> candidates_for(const Site& site, const Value& current, std::span<const Condition* const> conditions,
                                  Drawer& drawer) {
    const Domain& domain = *site.domain;
    CandidateList out(domain);
    if (domain.as<List>() != nullptr) return {};
    if (const auto* choice = domain.as<Choice>()) {
        for (std::size_t i = 0; i < choice->options.size(); ++i) out.add(static_cast<std::int64_t>(i));
    } else if (const auto* texts = domain.as<Texts>()) {
        add_texts(*texts, current.text(), conditions, out);
    } else if (const auto* words = domain.as<Words>()) {
        for (const std::string& text : conditions.back()->texts) {
            for (const std::string& word : words->vocabulary->matching(text)) out.add(word);
        }
    }
    std::vector<double> numbers = conditions.back()->numbers;
    for (const std::string& part : parts_of(conditions.back()->texts)) {
        if (std::isdigit(static_cast<unsigned char>(part[0])) != 0 && part.size() < 16)
            numbers.push_back(std::stod(part));
    }
    for (const double number : numbers) {
        for (const double step : {0.0, 1.0, -1.0}) {
            if (domain.as<Ints>() != nullptr && std::abs(number) < 0x1.0p62)
                out.add(static_cast<std::int64_t>(number + step));
            if (const auto* floats = domain.as<Floats>()) out.add(round_to_width(number + (step / 100), floats->width));
        }
    }
    for (int i = 0; i < kDrawn; ++i) out.add(drawer.draw(domain, Style::edgy, site.name).atom);
    return out.take();
}

Json as_candidate(const Domain& domain, const Value& value) {
    if (const auto* choice = domain.as<Choice>()) {
        const Json& option = choice->options[value.index()].recipe;
        return option.is_structured() ? Json() : option;
    }
    return std::visit([](const auto& atom) { return Json(atom); }, value.atom);
}

}  // namespace mlassay
