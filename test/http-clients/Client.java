import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import org.apache.http.client.methods.RequestBuilder;
import org.apache.http.entity.ContentType;
import org.apache.http.entity.StringEntity;
import org.apache.http.entity.mime.HttpMultipartMode;
import org.apache.http.entity.mime.MultipartEntityBuilder;
import org.apache.http.impl.client.CloseableHttpClient;
import org.apache.http.impl.client.HttpClients;
import org.apache.http.util.EntityUtils;

/** Apache HttpClient, which writes texts in ISO-8859-1 unless it is told otherwise. */
class Client {
  static final CloseableHttpClient HTTP = HttpClients.createDefault();

  static String save(String name, RequestBuilder request) throws Exception {
    try (var answer = HTTP.execute(request.build())) {
      byte[] bytes = EntityUtils.toByteArray(answer.getEntity());
      if (answer.getStatusLine().getStatusCode() >= 300) throw new Exception(new String(bytes));
      Files.write(Path.of(name), bytes);
      return new String(bytes);
    }
  }

  static String first(String property, String json) {
    return json.split("\"" + property + "\":\"")[1].split("\"")[0];
  }

  public static void main(String[] arguments) throws Exception {
    String v1 = System.getenv("V1"), integration = System.getenv("INTEGRATION");
    String bearer = "Bearer " + System.getenv("TOKEN"), key = System.getenv("KEY");
    byte[] pdf = Files.readAllBytes(Path.of("contract.pdf"));

    var form = MultipartEntityBuilder.create()
        .setMode(HttpMultipartMode.RFC6532)
        .addBinaryBody("file", pdf, ContentType.DEFAULT_BINARY, "Locação.pdf")
        .addTextBody("title", "Locação nº 7")
        .addTextBody("signers", "[{\"name\":\"João Conceição\",\"email\":\"joao@example.com\"}]");
    String envelope = save("envelope.json", RequestBuilder.post(v1 + "/envelopes").setEntity(form.build())
        .addHeader("Authorization", bearer).addHeader("Idempotency-Key", System.getenv("RUN")));
    save("envelope.pdf", RequestBuilder.get(v1 + "/envelopes/" + first("id", envelope) + "/artifacts/original")
        .addHeader("Authorization", bearer));

    String body = """
        {"title": "Locação nº 7", "send_immediately": true,
         "files": [{"name": "Locação.pdf", "content_base64": "%s"}],
         "signers": [{"name": "João Conceição", "email": "joao@example.com", "required_assurance_level": "simple"}]}
        """.formatted(Base64.getEncoder().encodeToString(pdf));
    String document = save("document.json", RequestBuilder.post(integration + "/documents")
        .setEntity(new StringEntity(body)).addHeader("X-Api-Key", key));
    String link = save("url.json", RequestBuilder
        .get(integration + "/documents/" + first("id", document) + "/artifacts/sealed/url").addHeader("X-Api-Key", key));
    save("document.pdf", RequestBuilder.get(first("url", link)));
  }
}
