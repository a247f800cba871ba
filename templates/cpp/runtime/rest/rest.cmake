include("${CMAKE_CURRENT_LIST_DIR}/../net/net.cmake")
find_package(Iconv REQUIRED)

mcp_add_library(mcp_rest
  api bodies confirmation credentials decoding fields files grants http oauth replies request
  settings styles)
target_link_libraries(mcp_rest PUBLIC mcp_runtime PRIVATE mcp_net Iconv::Iconv)
