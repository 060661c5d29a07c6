#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.h"
#include "base/json.h"
#include "model/domain.h"

namespace mlassay {

/// Where the full list of a call's labels is to be had.
struct VocabularySource {
    std::string name;     // `labels`
    std::string file;     // within a folder of vocabularies
    std::string host;     // with its scheme; empty where nobody publishes the list as a file
    std::string address;  // on that host
};

/// One thing that a service can be asked.
struct ServiceCall {
    std::string name;     // `google.vision.label_detection`
    std::string method;   // the client's: `label_detection`
    std::string feature;  // how a request for several things names it; may be empty
    /// The legal answers, before assembly. Where the service has a `failure`, a union of those and it.
    DomainPtr answers;
    std::shared_ptr<const Vocabulary> vocabulary;  // may be null
    VocabularySource vocabulary_source;
    Json settings;  // its table in the catalogue
    /// What a case files its answers under: the name, after whatever the request settled about them.
    std::string question;
};

struct Service {
    std::string name;
    std::vector<std::string> modules;  // of its client package
    std::vector<ServiceCall> calls;
    Json settings;  // its file in the catalogue, without the calls
};

/// The service of the functions that are annotated with `an.service`.
constexpr std::string_view kProjectService = "project";

/// The services that mlassay knows, read from the files in `catalogue/` and from the user's own.
class Catalogue {
public:
    /// Each vocabulary comes from the first of the folders that holds it, or else is a sample. Throws `Error`.
    explicit Catalogue(const std::vector<fs::path>& vocabulary_folders, const std::vector<fs::path>& own_files = {});

    /// Makes each a call of `kProjectService`. Call it once, before any case runs.
    void add_annotated(const std::vector<std::string>& functions);

    [[nodiscard]] const std::vector<Service>& services() const { return services_; }
    /// By its name, or by a `question`.
    [[nodiscard]] const ServiceCall* call_named(std::string_view name) const;
    /// The call with only those answers that the request makes possible. Throws `AnnotationError`.
    [[nodiscard]] const ServiceCall& narrowed(const ServiceCall& call, const Json& request) const;
    /// Whether the domain is that of some call's answers.
    [[nodiscard]] bool gives(const Domain& answers) const;

private:
    struct Narrowed;

    const ServiceCall& with_facts(const ServiceCall& call, const Json& facts) const;

    std::vector<Service> services_;
    std::shared_ptr<Narrowed> narrowed_;
};

}  // namespace mlassay
