#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.h"
#include "base/json.h"
#include "model/domain.h"
#include "services/call/service.h"
#include "services/counted_libraries.h"

namespace mlassay {

/// The services that mlassay knows, read from the files in `catalogue/` and from the user's own.
class Catalogue {
public:
    /// Each vocabulary comes from the first of the folders that holds it, or else is a sample. Throws `Error`.
    explicit Catalogue(const std::vector<fs::path>& vocabulary_folders, const std::vector<fs::path>& own_files = {});

    /// Makes each a call of `kProjectService`. Call it once, before any case runs.
    void add_annotated(const std::vector<std::string>& functions);

    /// Takes note of the frameworks that are installed for this interpreter. Call it before any scan.
    void add_installed(const fs::path& python);

    /// Those of the table of libraries, and then the `installed`.
    [[nodiscard]] std::vector<const CountedLibrary*> frameworks() const;
    [[nodiscard]] const std::vector<CountedLibrary>& installed() const { return installed_; }
    [[nodiscard]] const std::vector<Service>& services() const { return services_; }
    /// By its name, or by a `question`.
    [[nodiscard]] const ServiceCall* call_named(std::string_view name) const;
    /// The call with only those answers that the request makes possible. Throws `AnnotationError`.
    [[nodiscard]] const ServiceCall& narrowed(const ServiceCall& call, const Json& request) const;
    /// The call whose answers these are, or null.
    [[nodiscard]] const ServiceCall* call_giving(const Domain& answers) const;

private:
    struct Narrowed;

    const ServiceCall& with_facts(const ServiceCall& call, const Json& facts) const;

    std::vector<Service> services_;
    std::vector<CountedLibrary> installed_;
    std::shared_ptr<Narrowed> narrowed_;
};

}  // namespace mlassay
