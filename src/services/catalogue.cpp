#include "services/catalogue.h"

#include "base/resources.h"
#include "base/toml.h"
#include "model/constraint.h"
#include "services/vocabulary_file.h"

namespace mlassay {
namespace {

using Folders = std::vector<fs::path>;

std::shared_ptr<const Vocabulary> load_vocabulary(const Json& description, const Folders& folders) {
    const bool is_closed = member(description, "closed") == true;
    for (const fs::path& folder : folders) {
        const fs::path file = folder / text_member(description, "file");
        if (is_file(file)) return std::make_shared<Vocabulary>(read_vocabulary(file), false, is_closed);
    }
    std::vector<Vocabulary::Entry> sample;
    for (const Json& word : description.at("sample")) sample.push_back({word, ""});
    return std::make_shared<Vocabulary>(std::move(sample), true, is_closed);
}

/// Replaces each `"@name"` with the file's part of that name.
Json expand(Json json, const Json& parts) {
    if (json.is_string() && json.get_ref<const std::string&>().starts_with('@'))
        return expand(parts.at(json.get<std::string>().substr(1)), parts);
    if (json.is_structured()) {
        for (Json& inner : json) inner = expand(std::move(inner), parts);
    }
    return json;
}

Service read_service(const Resource& file, const Folders& folders) {
    const Json written = parse_toml(file.content, std::string(file.path)).content;
    const Json table = expand(written, member(written, "parts"));
    Service service{table.at("name"), table.at("modules"), {}, table};
    service.settings.erase("calls");
    for (const auto& [method, settings] : table.at("calls").items()) {
        ServiceCall call{service.name + "." + method, method, text_member(settings, "feature")};
        call.settings = settings;
        if (!settings.contains("open")) call.settings["open"] = member(table, "open");
        if (!settings.contains("ranges")) call.settings["ranges"] = member(table, "ranges");
        ConstraintContext context;
        context.vocabulary = [&](const std::string& name) {
            const Json& description = table.at("vocabularies").at(name);
            call.vocabulary_source = {name, description.at("file"), text_member(description, "host"),
                                      text_member(description, "address")};
            return call.vocabulary = load_vocabulary(description, folders);
        };
        call.answers = parse_constraint({{"kind", "object"}, {"fields", settings.at("answer")}},
                                        {std::string(file.path), 1}, context);
        if (table.contains("failure"))
            call.answers = make_domain(Union{{call.answers, make_domain(Choice{{{nullptr, "an error"}}, {}})}, true});
        service.calls.push_back(std::move(call));
    }
    return service;
}

}  // namespace

Catalogue::Catalogue(const Folders& vocabulary_folders) {
    for (const Resource& resource : resources()) {
        if (resource.path.starts_with("catalogue/")) services_.push_back(read_service(resource, vocabulary_folders));
    }
}

bool Catalogue::gives(const Domain& answers) const {
    return std::ranges::any_of(services_, [&](const Service& service) {
        return std::ranges::any_of(service.calls,
                                   [&](const ServiceCall& call) { return call.answers.get() == &answers; });
    });
}

const ServiceCall* Catalogue::call_named(std::string_view name) const {
    for (const Service& service : services_) {
        const auto found = std::ranges::find(service.calls, name, &ServiceCall::name);
        if (found != service.calls.end()) return &*found;
    }
    return nullptr;
}

}  // namespace mlassay
