// Swagger UI, from django-ninja's own files. With no validator, it asks nothing of another site.
const reference = document.getElementById("reference");

SwaggerUIBundle({
  domNode: reference,
  url: reference.dataset.url,
  validatorUrl: null,
  defaultModelsExpandDepth: -1,
  requestInterceptor(request) {
    if (request.method === "POST") request.headers["X-CSRFToken"] = reference.dataset.csrf;
    return request;
  },
});
