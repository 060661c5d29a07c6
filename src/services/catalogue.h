#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.h"
#include "base/json.h"
#include "model/domain.h"

namespace mlassay {

/// One thing that a service can be asked.
struct ServiceCall {
    std::string name;    // `google.vision.label_detection`
    std::string method;  // the client's: `label_detection`
    std::string feature;
    /// The legal answers: a union of what `assemble` takes, and the service's failure.
    DomainPtr answers;
    std::shared_ptr<const Vocabulary> vocabulary;
    Json settings;  // its table in the catalogue
};

struct Service {
    std::string name;
    std::vector<std::string> modules;  // of its client package
    std::string client;
    Json rpc;
    Json input;
    Json failure;
    std::vector<ServiceCall> calls;
    std::vector<std::string> missing_vocabularies;  // files in whose place a sample stands
};

/// The services that mlassay knows, read from the files in `catalogue/`.
class Catalogue {
public:
    /// `data` holds the vocabularies, and may be empty. Throws `Error`.
    explicit Catalogue(const fs::path& data);

    [[nodiscard]] const std::vector<Service>& services() const { return services_; }
    [[nodiscard]] const ServiceCall* call_named(std::string_view name) const;

private:
    std::vector<Service> services_;
};

}  // namespace mlassay
