#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/random.h"
#include "model/domain.h"
#include "model/target.h"

namespace mlassay {

enum class Style : std::uint8_t {
    sweep,  // each part takes its next untried edge, while it has one
    mixed,  // edges and ordinary values
    edgy,   // mostly edges
};

/// Draws values from domains, favouring their edges (see edges.h). The domains must outlive it.
class Drawer {
public:
    Drawer(std::vector<Literal> literals, std::uint64_t seed);

    Value draw(const Domain& domain, Style style, std::string_view name = "");

    /// Whether some part that was met so far has an edge left to sweep.
    [[nodiscard]] bool has_untried_edges() const;

    /// One of the code's texts, or a few random characters.
    std::string fragment(bool visible, bool multiline = false);

    /// Cuts the list, or adds ordinary elements to it, as far as its keys allow.
    void resize(Value& value, const List& list, std::size_t length, std::string_view name);

    Random& random() { return random_; }

private:
    struct Edges {
        std::vector<Atom> atoms;
        std::size_t tried = 0;
    };

    Value draw_part(const Domain& domain, Style style, std::string_view name);
    std::optional<Atom> draw_edge(const Domain& domain, Style style, std::string_view name);
    Atom draw_ordinary(const Domain& domain);
    std::int64_t draw_integer(std::int64_t min, std::int64_t max);
    double draw_real(const Floats& floats);
    std::string draw_text(const Texts& texts);
    std::size_t draw_length(std::size_t min, std::size_t max);
    Value draw_list(const List& list, std::size_t length, Style style, std::string_view name);

    std::vector<Literal> literals_;
    std::vector<std::string> fragments_;
    Random random_;
    std::map<const Domain*, Edges> edges_;
    std::size_t parts_drawn_ = 0;  // for the current value
};

}  // namespace mlassay
