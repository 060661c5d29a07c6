#pragma once

#include <fmt/format.h>

#include <optional>
#include <string>
#include <utility>

#include "model/constraint.h"

namespace mlassay {

/// Reads and checks the fields of one constraint. Only the constraint parsers use it.
class ConstraintReader {
public:
    ConstraintReader(const Json& constraint, const Place& around, ConstraintContext& context, int depth)
        : constraint_(constraint), place_(place_of(constraint, around)), context_(context), depth_(depth) {}

    [[nodiscard]] std::string kind() const { return text_member(constraint_, "kind"); }
    [[nodiscard]] const Json& operator[](const std::string& name) const { return member(constraint_, name); }
    [[nodiscard]] ConstraintContext& context() const { return context_; }
    [[nodiscard]] int depth() const { return depth_; }

    [[nodiscard]] std::optional<double> real(const std::string& name) const;
    [[nodiscard]] std::optional<std::int64_t> integer(const std::string& name) const;
    [[nodiscard]] bool flag(const std::string& name) const;

    /// The bounds `min<suffix>` and `max<suffix>`, with the defaults `least` and the minimum plus `span`.
    [[nodiscard]] Ints bounds(const std::string& suffix, std::int64_t least, std::int64_t span) const;
    /// Likewise, for lengths.
    [[nodiscard]] std::pair<std::size_t, std::size_t> sizes(const std::string& suffix, int least, int span) const;

    /// A constraint, or a plain value that stands for itself.
    [[nodiscard]] DomainPtr nested(const Json& description) const;
    /// The field `name`, which must be a constraint.
    [[nodiscard]] DomainPtr nested_constraint(const std::string& name) const;

    void warn(std::string message) const;

    template <typename... Values>
    [[noreturn]] void fail(fmt::format_string<Values...> format, Values&&... values) const {
        throw AnnotationError(place_,
                              fmt::format("`{}`: ", kind()) + fmt::format(format, std::forward<Values>(values)...));
    }

private:
    const Json& constraint_;
    Place place_;
    ConstraintContext& context_;
    int depth_;
};

DomainPtr parse_array_constraint(const ConstraintReader& reader);
DomainPtr parse_float_constraint(const ConstraintReader& reader);

}  // namespace mlassay
