#include "scan/service_inputs.h"

#include <charconv>
#include <ranges>
#include <set>

#include "base/text.h"

namespace mlassay {
namespace {

using Maybe = std::optional<Inference>;

Inference picture(const std::string& form) { return {{{"kind", "images"}, {"form", form}}, Field::Source::media}; }
Inference texts() { return {{{"kind", "texts"}}}; }
Inference counts() { return {{{"kind", "ints"}, {"min", 0}, {"max", 10}}}; }
Inference shares() { return {{{"kind", "floats"}, {"min", 0}, {"max", 1}}}; }
Inference truths() { return {{{"kind", "bools"}}}; }

Maybe list_of(const Maybe& element) {
    if (!element) return std::nullopt;
    return Inference{{{"kind", "lists"}, {"element", element->constraint}, {"min_len", 1}, {"max_len", 3}},
                     element->source};
}

bool is_media(const Maybe& inference) { return inference && inference->source == Field::Source::media; }
bool is_picture(const Maybe& inference, const std::string& form) {
    return inference && member(inference->constraint, "form") == form;
}

/// What goes into `step` for `result` to come out.
Maybe before(const std::string& step, const Maybe& result) {
    if (step == "read" && is_picture(result, "bytes")) return picture("file");
    if (step == "open" && is_picture(result, "file")) return picture("path");
    if (step == "buffer" && (is_picture(result, "file") || is_picture(result, "path"))) return picture("bytes");
    if (step == "path" && is_picture(result, "pathlib")) return picture("path");
    if (step == "read_bytes" && is_picture(result, "bytes")) return picture("pathlib");
    if (step == "open_method" && is_picture(result, "file")) return picture("pathlib");
    return step == "path" ? result : std::nullopt;
}

Maybe from_hint(const std::string& hint) {
    const std::size_t bracket = hint.find('[');
    if (bracket != std::string::npos &&
        is_one_of(hint.substr(0, bracket), {"list", "List", "Sequence", "Iterable", "Collection"})) {
        return list_of(from_hint(hint.substr(bracket + 1, hint.size() - bracket - 2)));
    }
    if (hint == "str") return texts();
    if (hint == "int") return counts();
    if (hint == "float") return shares();
    if (hint == "bool") return truths();
    return hint == "bytes" ? Maybe(picture("bytes")) : std::nullopt;
}

Maybe from_request_field(const std::string& field) {
    if (field == "content") return picture("bytes");
    if (field == "filename") return picture("path");
    if (field == "max_results") return counts();
    if (!field.ends_with("image_uri")) return std::nullopt;
    return Inference{{{"kind", "froms"}, {"elements", Json::array({"gs://bucket/photo.jpg"})}}, Field::Source::media};
}

Maybe from_comparison(const std::string& other) {
    if (is_one_of(other, {"score", "topicality", "confidence", "float"})) return shares();
    if (is_one_of(other, {"description", "text"})) return texts();
    return other == "int" ? Maybe(counts()) : std::nullopt;
}

class Tracer {
public:
    Tracer(const Index& index, const Catalogue& catalogue) : index_(index), catalogue_(catalogue) {}

    Maybe of_variable(const Symbol& function, const std::string& name) {
        if (!seen_.emplace(function.function, name).second) return std::nullopt;
        Maybe best;
        const auto consider = [&](const Maybe& found) {
            const bool is_weak = !best || best->constraint == truths().constraint;
            if (found && !is_media(best) && (is_weak || is_media(found))) best = found;
        };
        if (const auto uses = function.function->uses.find(name); uses != function.function->uses.end()) {
            for (const Use& use : uses->second) {
                Maybe found = of_use(function, use);
                for (const std::string& step : std::views::reverse(use.via)) found = before(step, found);
                consider(found);
            }
        }
        if (name.starts_with("self.")) {
            for (const Function& sibling : function.outline->functions) {
                if (sibling.owner == function.function->owner)
                    consider(of_variable({function.outline, &sibling}, name));
            }
        }
        return best;
    }

private:
    Maybe of_use(const Symbol& function, const Use& use) {
        if (use.how == "passed") return of_argument(function, use);
        if (use.how == "iterated") return list_of(of_variable(function, use.what));
        if (use.how == "compared") return from_comparison(use.what);
        if (use.how == "searched" && use.what == "description") return list_of(texts());
        if (use.how == "bound") return counts();
        if (use.how == "tested") return truths();
        if (use.how == "method") {
            const Service* service = service_with(use.what);
            if (service == nullptr) return std::nullopt;
            return Inference{{{"kind", "instance"}, {"class", service->client}, {"arguments", Json::object()}},
                             Field::Source::media};
        }
        if (use.how != "assigned") return std::nullopt;
        const bool is_request_field = contains(use.what, ".") && !is_one_of(before_last_part(use.what), {"self"});
        return is_request_field ? from_request_field(last_part(use.what)) : of_variable(function, use.what);
    }

    Maybe of_argument(const Symbol& caller, const Use& use) {
        if (const Symbol callee = callee_of(caller, use.what); callee.function != nullptr) {
            const std::vector<Parameter>& parameters = callee.function->parameters;
            std::size_t position = parameters.size();
            std::from_chars(use.slot.data(), use.slot.data() + use.slot.size(), position);
            return of_variable(callee, position < parameters.size() ? parameters[position].name : use.slot);
        }
        const std::string method = last_part(use.what);
        if (const Service* service = service_with(method);
            service != nullptr && (use.slot == "0" || service->input.at("parameter") == use.slot)) {
            return Inference{service->input.at("constraint"), Field::Source::media};
        }
        const bool reads_picture = is_one_of(method, {"imread", "load_img"}) || use.what.ends_with("Image.open");
        return reads_picture && use.slot == "0" ? Maybe(picture("path")) : from_request_field(use.slot);
    }

    [[nodiscard]] Symbol callee_of(const Symbol& caller, const std::string& name) const {
        const Symbol found = index_.resolve(*caller.outline, name);
        if (found.function != nullptr || (found.outline == nullptr && !found.rest.empty())) return found;
        if (found.type != nullptr) return index_.method(found, found.rest.empty() ? "__init__" : found.rest);
        if (const Class* owner = caller.outline->class_named(caller.function->owner);
            owner != nullptr && before_last_part(name) == "self") {
            return index_.method({caller.outline, nullptr, owner}, last_part(name));
        }
        // A method of an object of unknown type: any class that the caller can name may be the one.
        for (const auto& [file, outline] : index_.outlines()) {
            for (const Class& type : outline.classes) {
                const Function* method =
                    contains(name, ".") ? outline.function(type.name + "." + last_part(name)) : nullptr;
                if (method != nullptr && service_with(last_part(name)) == nullptr) return {&outline, method};
            }
        }
        return {};
    }

    [[nodiscard]] const Service* service_with(const std::string& method) const {
        for (const Service& service : catalogue_.services()) {
            if (std::ranges::find(service.calls, method, &ServiceCall::method) != service.calls.end()) return &service;
        }
        return nullptr;
    }

    const Index& index_;
    const Catalogue& catalogue_;
    std::set<std::pair<const Function*, std::string>> seen_;
};

}  // namespace

std::optional<Inference> infer_service_input(const Index& index, const Catalogue& catalogue, const Symbol& function,
                                             const Parameter& parameter) {
    const Maybe used = Tracer(index, catalogue).of_variable(function, parameter.name);
    if (parameter.hint == "Path" && is_picture(used, "path")) return picture("pathlib");
    const Maybe hinted = from_hint(parameter.hint);
    return is_media(used) || !hinted ? used : hinted;
}

}  // namespace mlassay
