#include "services/chat/request_shapes.h"

#include <fmt/ranges.h>

#include <map>
#include <set>

#include "base/files.h"
#include "base/resources.h"
#include "base/text.h"

namespace mlassay {
namespace {

const Json& objects_of(const std::string& format) {
    static const std::map<std::string, Json> all = [] {
        std::map<std::string, Json> read;
        for (const Resource& resource : resources()) {
            if (resource.path.starts_with("catalogue/requests/"))
                read[fs::path(resource.path).stem()] = Json::parse(resource.content);
        }
        return read;
    }();
    return all.at(format);
}

std::string kind_of_option(const Json& option) {
    if (option.is_object()) return "array";
    return contains(option.get<std::string>(), ".") ? "object" : option.get<std::string>();
}

std::string in_words(const std::string& kind) {
    return kind == "array" ? "a list" : kind == "object" ? "an object" : "a " + kind;
}

class ShapeCheck {
public:
    explicit ShapeCheck(const Json& objects) : objects_(objects) {}

    /// `path` has no positions, so that a fault is the same one in every message.
    [[nodiscard]] Objection of(const Json& value, const Json& shape, const std::string& path) const {
        if (value.is_null() || shape.empty() || has(shape, "any")) return std::nullopt;
        std::set<std::string> kinds;
        Objection first;
        int best = 0;
        for (const Json& option : shape) best = std::max(best, tags_met(value, option));
        for (const Json& option : shape) {
            kinds.insert(in_words(kind_of_option(option)));
            if (kind_of_option(option) != value.type_name() || tags_met(value, option) < best) continue;
            Objection own = of_option(value, option, path);
            if (!own) return std::nullopt;
            if (!first) first = std::move(own);
        }
        if (kinds.contains(in_words(value.type_name()))) return first;
        return BrokenRule{
            "kind of " + path,
            fmt::format("`{}` must be {}, and is {}", path, fmt::join(kinds, " or "), in_words(value.type_name())),
            value.is_primitive() ? value : Json(), false, true};
    }

private:
    [[nodiscard]] const Json& described(const Json& option) const {
        return member(objects_, option.is_string() ? option.get<std::string>() : "");
    }

    /// How many of the option's tags the value has, or -1 if it has another.
    [[nodiscard]] int tags_met(const Json& value, const Json& option) const {
        int count = 0;
        for (const auto& [name, allowed] : member(described(option), "tags").items()) {
            if (member(value, name).is_null()) continue;
            if (!has(allowed, value.at(name))) return -1;
            ++count;
        }
        return count;
    }

    [[nodiscard]] Objection of_option(const Json& value, const Json& option, const std::string& path) const {
        for (std::size_t i = 0; value.is_array() && i < value.size(); ++i) {
            if (Objection found = of(value[i], option.at("items"), path + "[]")) return found;
        }
        const std::string start = path.empty() ? "" : path + ".";
        for (const Json& required : member(described(option), "required")) {
            const std::string name = required;
            if (!value.contains(name))
                return BrokenRule{
                    fmt::format("no {}{}", start, name), fmt::format("`{}{}` is missing", start, name), {}};
        }
        for (const auto& [name, shape] : member(described(option), "fields").items()) {
            if (Objection found = of(member(value, name), shape, start + name)) return found;
        }
        return std::nullopt;
    }

    const Json& objects_;
};

}  // namespace

Objection check_shape(const std::string& format, const Json& request) {
    const Json& objects = objects_of(format);
    return ShapeCheck(objects).of(request, objects.at("request"), "");
}

}  // namespace mlassay
