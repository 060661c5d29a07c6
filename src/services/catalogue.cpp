#include "services/catalogue.h"

#include <map>

#include "base/resources.h"
#include "base/toml.h"
#include "model/constraint.h"
#include "services/vocabulary_file.h"

namespace mlassay {
namespace {

std::shared_ptr<const Vocabulary> load_vocabulary(const Json& description, const fs::path& data, Service& service) {
    const std::string file = description.at("file");
    if (!data.empty() && is_file(data / file)) return std::make_shared<Vocabulary>(read_vocabulary(data / file), false);
    service.missing_vocabularies.push_back(file);
    std::vector<Vocabulary::Entry> sample;
    for (const Json& word : description.at("sample")) sample.push_back({word, ""});
    return std::make_shared<Vocabulary>(std::move(sample), true);
}

Service read_service(const Resource& file, const fs::path& data) {
    const Json table = parse_toml(file.content, std::string(file.path)).content;
    Service service{table.at("name"),
                    table.at("modules"),
                    table.at("client"),
                    table.at("rpc"),
                    table.at("input"),
                    table.at("failure"),
                    {},
                    {}};
    std::map<std::string, std::shared_ptr<const Vocabulary>> vocabularies;
    for (const auto& [name, description] : table.at("vocabularies").items()) {
        vocabularies[name] = load_vocabulary(description, data, service);
    }
    ConstraintContext context;
    context.vocabulary = [&](const std::string& name) { return vocabularies.at(name); };
    const DomainPtr failure = make_domain(Choice{{{nullptr, "an error"}}, {}});
    for (const auto& [method, call] : table.at("calls").items()) {
        const DomainPtr answers = parse_constraint(call.at("answer"), {std::string(file.path), 1}, context);
        service.calls.push_back({service.name + "." + method, method, call.at("feature"),
                                 make_domain(Union{{answers, failure}, true}),
                                 call.contains("vocabulary") ? vocabularies.at(call.at("vocabulary")) : nullptr, call});
    }
    return service;
}

}  // namespace

Catalogue::Catalogue(const fs::path& data) {
    for (const Resource& resource : resources()) {
        if (resource.path.starts_with("catalogue/")) services_.push_back(read_service(resource, data));
    }
}

const ServiceCall* Catalogue::call_named(std::string_view name) const {
    for (const Service& service : services_) {
        const auto found = std::ranges::find(service.calls, name, &ServiceCall::name);
        if (found != service.calls.end()) return &*found;
    }
    return nullptr;
}

}  // namespace mlassay
