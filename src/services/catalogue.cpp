#include "services/catalogue.h"

#include <map>
#include <mutex>

#include "base/error.h"
#include "base/resources.h"
#include "base/text.h"
#include "model/place.h"
#include "services/catalogue/answer_template.h"
#include "services/catalogue/catalogue_file.h"
#include "services/installed_frameworks.h"

namespace mlassay {

/// Workers add to it while they run. Nothing is ever removed, so references stay valid.
struct Catalogue::Narrowed {
    std::mutex mutex;
    std::map<std::string, ServiceCall> calls;  // by question
};

Catalogue::Catalogue(const std::vector<fs::path>& vocabulary_folders, const std::vector<fs::path>& own_files)
    : narrowed_(std::make_shared<Narrowed>()) {
    for (const Resource& resource : resources()) {
        if (fs::path(resource.path).parent_path() == "catalogue")
            services_.push_back(read_service(resource.content, std::string(resource.path), vocabulary_folders));
    }
    for (const fs::path& file : own_files) {
        Service service = read_own_service(file, vocabulary_folders);
        for (const Service& other : services_) {
            if (is_within(service.name, other.name) || is_within(other.name, service.name)) {
                throw Error("{}:{}: there is a service `{}` already: choose another name", file.string(),
                            to_text(service.settings.at("line")), other.name);
            }
        }
        services_.insert(services_.begin(), std::move(service));  // the user's routes go first
    }
}

void Catalogue::add_annotated(const std::vector<std::string>& functions) {
    if (!functions.empty()) services_.push_back(annotated_service(functions));
}

void Catalogue::add_installed(const fs::path& python) { installed_ = installed_frameworks(python, services_); }

std::vector<const CountedLibrary*> Catalogue::frameworks() const {
    std::vector<const CountedLibrary*> all;
    for (const std::vector<CountedLibrary>* libraries : {&counted_libraries().libraries, &installed_}) {
        for (const CountedLibrary& library : *libraries) {
            if (library.is_framework()) all.push_back(&library);
        }
    }
    return all;
}

const ServiceCall* Catalogue::call_giving(const Domain& answers) const {
    const std::scoped_lock lock(narrowed_->mutex);
    for (const auto& [question, call] : narrowed_->calls) {
        if (call.answers.get() == &answers) return &call;
    }
    for (const Service& service : services_) {
        for (const ServiceCall& call : service.calls) {
            if (call.answers.get() == &answers) return &call;
        }
    }
    return nullptr;
}

const ServiceCall* Catalogue::call_named(std::string_view name) const {
    if (const std::size_t gap = name.rfind(' '); name.starts_with('[') && gap != std::string_view::npos) {
        const ServiceCall* call = call_named(name.substr(gap + 1));
        try {
            return call == nullptr ? nullptr : &with_facts(*call, Json::parse(name.substr(0, gap)));
        } catch (const Json::exception&) {
            return nullptr;  // it was stored under another catalogue
        } catch (const AnnotationError&) {
            return nullptr;
        }
    }
    for (const Service& service : services_) {
        const auto found = std::ranges::find(service.calls, name, &ServiceCall::name);
        if (found != service.calls.end()) return &*found;
    }
    return nullptr;
}

const ServiceCall& Catalogue::narrowed(const ServiceCall& call, const Json& request) const {
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): it is one of the catalogue's own
    if (member(call.settings, "has_facts") != true) return call;
    return with_facts(call, facts_of(call.settings.at("answer"), request));
}

const ServiceCall& Catalogue::with_facts(const ServiceCall& call, const Json& facts) const {
    const std::string question = to_text(facts) + " " + call.name;
    const std::scoped_lock lock(narrowed_->mutex);
    if (const auto known = narrowed_->calls.find(question); known != narrowed_->calls.end()) return known->second;
    ServiceCall narrow = call;
    narrow.question = question;
    narrow.settings["facts"] = facts;
    settle_answers(narrow, facts);
    return narrowed_->calls.emplace(question, std::move(narrow)).first->second;
}

}  // namespace mlassay
