import subprocess
import sys

import pytest

from keyboard_app.language.secret_labels import asks_for_secret

SECRET_FIELDS = """\
Password|current-password|new-password|one-time-code|cc-csc|txtPwd|user_pass|j_password|confirmPassword2|PIN
Enter your PIN|Code|Enter the 6-digit code we sent|otp|totpInput|2FA code|Verification code|CVV|cvc2
Card security code|Security answer|securityAnswer1|Mother's maiden name|What was the name of your first pet?
Recovery phrase|API key|APIKey|Secret|Memorable word|Pasword|Passwort wiederholen|Kartenprüfnummer
Bestätigungscode|Mot de passe|Code d’accès|Contraseña|Código de verificación|Senha|Codice di sicurezza|Wachtwoord
Lösenord|Adgangskode|Passord|Salasana|Hasło|Kod weryfikacyjny|Heslo|Geslo|Lozinka|Jelszó|Şifreniz|Parolă
Κωδικός πρόσβασης|Пароль|Код підтвердження|Парола|סיסמה|كلمة المرور|رمز عبور|पासवर्ड|Kata sandi|Mật khẩu|Pasvorto
Pasfhocal|Contrasenya"""
OTHER_FIELDS = """\
Postcode|Post code|ZIP code|zipCode|postal-code|postal_code|Code postal|Código postal|Kod pocztowy|Posta kodu
Postleitzahl|tel-country-code|Code editor|CodeMirror|Source code|Message|Subject|Your answer|Key skills|Keywords
Passenger|Passport number|Shipping address|Opinion|Spinner|Comment|Nachricht|Secretary|Message body|"""


@pytest.mark.parametrize("label", SECRET_FIELDS.replace("\n", "|").split("|"))
def test_a_field_for_a_secret_is_known_by_its_name(label):
    assert asks_for_secret(label)


@pytest.mark.parametrize("label", OTHER_FIELDS.replace("\n", "|").split("|"))
def test_other_fields_are_not(label):
    assert not asks_for_secret(label)


def test_asking_loads_nothing_heavy():
    program = (
        "import sys; from keyboard_app.language.secret_labels import asks_for_secret;"
        "assert asks_for_secret('PIN') and not {'numpy', 'regex'} & sys.modules.keys()"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
