find_package(CURL 7.80)
if(NOT CURL_FOUND)
  message(FATAL_ERROR "REST tools need libcurl 7.80 or later. Install libcurl4-openssl-dev "
                      "(Debian), or curl (Homebrew, vcpkg).")
endif()
find_package(Iconv REQUIRED)

mcp_add_library(mcp_rest
  api bodies confirmation credentials decoding fields files grants http oauth replies request
  settings styles urls)
target_link_libraries(mcp_rest PUBLIC mcp_runtime PRIVATE CURL::libcurl Iconv::Iconv)
