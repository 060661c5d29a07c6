#include "search/edges.h"

#include <cmath>

#include "base/text.h"
#include "base/visit.h"
#include "model/number.h"

namespace mlassay {
namespace {

// More would never be reached within an ordinary budget.
constexpr std::size_t kMostEdges = 80;
// Lists and texts may be allowed a million items, and cases of that size are slow.
constexpr std::size_t kLongest = 10'000;

/// How likely a literal is to matter for a parameter.
enum class Bearing : std::uint8_t { compared_with_it, tested, elsewhere };

class EdgeList {
public:
    EdgeList(const Domain& domain, std::string_view name, const std::vector<Literal>& literals)
        : domain_(domain), name_(name), literals_(literals) {}

    std::vector<Atom> build() {
        match(
            domain_.shape, [&](const Ints& ints) { add_integers(ints.min, ints.max); },
            [&](const Floats& floats) { add_floats(floats); }, [&](const Texts& texts) { add_texts(texts); },
            [&](const Words& words) { add_words(*words.vocabulary); },
            [&](const Choice& choice) { add_indexes(choice.options.size()); },
            [&](const Union& options) { add_indexes(options.members.size()); },
            [&](const List& list) {
                add_integers(static_cast<std::int64_t>(list.min),
                             static_cast<std::int64_t>(std::min(list.max, std::max(list.min, kLongest))));
            },
            [](const Record&) {});
        return std::move(edges_);
    }

private:
    template <typename Take>
    void for_literals(Bearing wanted, Take take) const {
        for (const Literal& literal : literals_) {
            Bearing bearing = literal.tested ? Bearing::tested : Bearing::elsewhere;
            if (literal.tested && literal.subject == name_) bearing = Bearing::compared_with_it;
            if (bearing == wanted && edges_.size() < kMostEdges) take(literal.value);
        }
    }

    void add(const Atom& atom) {
        const bool is_value = domain_.as<List>() == nullptr && domain_.as<Union>() == nullptr;
        if (edges_.size() < kMostEdges && !has(edges_, atom) && (!is_value || contains(domain_, {atom, {}})))
            edges_.push_back(atom);
    }

    void add_indexes(std::size_t count) {
        for (std::size_t i = 0; i < std::min(count, kMostEdges); ++i) add(static_cast<std::int64_t>(i));
    }

    void add_integers(std::int64_t min, std::int64_t max) {
        const auto add_near = [&](std::int64_t centre, std::initializer_list<int> offsets) {
            for (const int offset : offsets) {
                std::int64_t near = 0;
                if (!__builtin_add_overflow(centre, offset, &near) && near >= min && near <= max) add(near);
            }
        };
        const auto add_literals = [&](Bearing bearing, std::initializer_list<int> offsets) {
            for_literals(bearing, [&](const Atom& atom) {
                if (const auto* integer = std::get_if<std::int64_t>(&atom)) add_near(*integer, offsets);
            });
        };
        add(min);
        add(max);
        add_literals(Bearing::compared_with_it, {0, 1, -1});
        add_near(0, {0, 1, -1, 2});
        add_near(min, {1});
        add_near(max, {-1});
        add_literals(Bearing::tested, {0, 1, -1});
        add_literals(Bearing::elsewhere, {0});
    }

    void add_floats(const Floats& floats) {
        constexpr double kNudge = 1e-4;  // small, but not lost in a 32-bit float
        const auto add_literals = [&](Bearing bearing, std::initializer_list<double> nudges) {
            for_literals(bearing, [&](const Atom& atom) {
                if (std::holds_alternative<std::string>(atom)) return;
                const double real = as_real(atom);
                for (const double nudge : nudges)
                    add(round_to_width(real + (nudge * (real == 0 ? 1 : std::abs(real))), floats.width));
            });
        };
        add(floats.min);
        add(floats.max);
        add_literals(Bearing::compared_with_it, {0, kNudge, -kNudge});
        for (const double real : {0.0, 1.0, -1.0, 0.5}) add(real);
        for (const double special : floats.specials) add(special);
        add_literals(Bearing::tested, {0, kNudge, -kNudge});
        add_literals(Bearing::elsewhere, {0});
    }

    void add_texts(const Texts& texts) {
        const auto add_padded = [&](const std::string& text) {
            std::u32string letters = decode_utf8(text);
            letters.resize(std::max(letters.size(), texts.min), U'a');
            add(encode_utf8(letters));
        };
        const auto add_literals = [&](Bearing bearing) {
            for_literals(bearing, [&](const Atom& atom) {
                if (const auto* text = std::get_if<std::string>(&atom)) add_padded(*text);
            });
        };
        add_padded("");
        add_padded(std::string(std::min(texts.max, kLongest), 'a'));
        add_literals(Bearing::compared_with_it);
        add_literals(Bearing::tested);
        for (const char* text : {"1", " ", "A", "é"}) add_padded(text);
        add_literals(Bearing::elsewhere);
    }

    void add_words(const Vocabulary& vocabulary) {
        for (const Bearing bearing : {Bearing::compared_with_it, Bearing::tested, Bearing::elsewhere}) {
            for_literals(bearing, [&](const Atom& atom) {
                if (const auto* text = std::get_if<std::string>(&atom)) {
                    for (const std::string& word : vocabulary.matching(*text)) add(word);
                }
            });
        }
    }

    const Domain& domain_;
    std::string_view name_;
    const std::vector<Literal>& literals_;
    std::vector<Atom> edges_;
};

}  // namespace

std::vector<Atom> edges_of(const Domain& domain, std::string_view name, const std::vector<Literal>& literals) {
    return EdgeList(domain, name, literals).build();
}

}  // namespace mlassay
