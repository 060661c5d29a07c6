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
};

struct Service {
    std::string name;
    std::vector<std::string> modules;  // of its client package
    std::vector<ServiceCall> calls;
    Json settings;  // its file in the catalogue, without the calls
};

/// The services that mlassay knows, read from the files in `catalogue/`.
class Catalogue {
public:
    /// Each vocabulary comes from the first of the folders that holds it, or else is a sample. Throws `Error`.
    explicit Catalogue(const std::vector<fs::path>& vocabulary_folders);

    [[nodiscard]] const std::vector<Service>& services() const { return services_; }
    [[nodiscard]] const ServiceCall* call_named(std::string_view name) const;
    /// Whether the domain is that of some call's answers.
    [[nodiscard]] bool gives(const Domain& answers) const;

private:
    std::vector<Service> services_;
};

}  // namespace mlassay
