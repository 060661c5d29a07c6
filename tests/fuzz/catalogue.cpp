#include "base/error.h"
#include "services/catalogue/catalogue_file.h"
#include "targets.h"

namespace mlassay::fuzz {

void catalogue(std::string_view bytes) {
    const fs::path file = as_file(bytes);
    try {
        for (const ServiceCall& call : read_own_service(file, {}).calls)
            require(contains(*call.answers, simplest(*call.answers)), "a call has an answer");
    } catch (const Error& refusal) {
        require(std::string_view(refusal.what()).find(file.parent_path().string()) != std::string_view::npos,
                "a refusal names the file");
    }
}

}  // namespace mlassay::fuzz
