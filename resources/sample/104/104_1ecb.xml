<!-- An invented news text, written and labelled by a language model (model-labelled). It is not part of ECB+. -->
<Document doc_name="104_1ecb.xml" doc_id="DOC104_1ecb">
<token t_id="1" sentence="0" number="0">A</token>
<token t_id="2" sentence="0" number="1">fire</token>
<token t_id="3" sentence="0" number="2">gutted</token>
<token t_id="4" sentence="0" number="3">a</token>
<token t_id="5" sentence="0" number="4">paper</token>
<token t_id="6" sentence="0" number="5">mill</token>
<token t_id="7" sentence="0" number="6">in</token>
<token t_id="8" sentence="0" number="7">Dunmarrow</token>
<token t_id="9" sentence="0" number="8">on</token>
<token t_id="10" sentence="0" number="9">Saturday</token>
<token t_id="11" sentence="0" number="10">night</token>
<token t_id="12" sentence="0" number="11">.</token>
<token t_id="13" sentence="1" number="0">Sixty</token>
<token t_id="14" sentence="1" number="1">firefighters</token>
<token t_id="15" sentence="1" number="2">fought</token>
<token t_id="16" sentence="1" number="3">the</token>
<token t_id="17" sentence="1" number="4">blaze</token>
<token t_id="18" sentence="1" number="5">at</token>
<token t_id="19" sentence="1" number="6">the</token>
<token t_id="20" sentence="1" number="7">Dunmarrow</token>
<token t_id="21" sentence="1" number="8">mill</token>
<token t_id="22" sentence="1" number="9">for</token>
<token t_id="23" sentence="1" number="10">nine</token>
<token t_id="24" sentence="1" number="11">hours</token>
<token t_id="25" sentence="1" number="12">.</token>
<token t_id="26" sentence="2" number="0">Investigators</token>
<token t_id="27" sentence="2" number="1">blamed</token>
<token t_id="28" sentence="2" number="2">the</token>
<token t_id="29" sentence="2" number="3">fire</token>
<token t_id="30" sentence="2" number="4">on</token>
<token t_id="31" sentence="2" number="5">a</token>
<token t_id="32" sentence="2" number="6">faulty</token>
<token t_id="33" sentence="2" number="7">boiler</token>
<token t_id="34" sentence="2" number="8">.</token>
<Markables>
<ACTION_OCCURRENCE m_id="1">
  <token_anchor t_id="2"/>
</ACTION_OCCURRENCE>
<ACTION_OCCURRENCE m_id="2">
  <token_anchor t_id="3"/>
</ACTION_OCCURRENCE>
<NON_HUMAN_PART m_id="3">
  <token_anchor t_id="6"/>
</NON_HUMAN_PART>
<LOC_GEO m_id="4">
  <token_anchor t_id="7"/>
  <token_anchor t_id="8"/>
</LOC_GEO>
<TIME_OF_THE_DAY m_id="5">
  <token_anchor t_id="9"/>
  <token_anchor t_id="10"/>
  <token_anchor t_id="11"/>
</TIME_OF_THE_DAY>
<HUMAN_PART_PER m_id="6">
  <token_anchor t_id="14"/>
</HUMAN_PART_PER>
<ACTION_OCCURRENCE m_id="7">
  <token_anchor t_id="15"/>
</ACTION_OCCURRENCE>
<ACTION_OCCURRENCE m_id="8">
  <token_anchor t_id="17"/>
</ACTION_OCCURRENCE>
<LOC_FAC m_id="9">
  <token_anchor t_id="18"/>
  <token_anchor t_id="19"/>
  <token_anchor t_id="20"/>
  <token_anchor t_id="21"/>
</LOC_FAC>
<TIME_DURATION m_id="10">
  <token_anchor t_id="22"/>
  <token_anchor t_id="23"/>
  <token_anchor t_id="24"/>
</TIME_DURATION>
<HUMAN_PART_PER m_id="11">
  <token_anchor t_id="26"/>
</HUMAN_PART_PER>
<ACTION_REPORTING m_id="12">
  <token_anchor t_id="27"/>
</ACTION_REPORTING>
<ACTION_OCCURRENCE m_id="13">
  <token_anchor t_id="29"/>
</ACTION_OCCURRENCE>
<NON_HUMAN_PART m_id="14">
  <token_anchor t_id="33"/>
</NON_HUMAN_PART>
<ACTION_OCCURRENCE m_id="15" RELATED_TO="" TAG_DESCRIPTOR="dunmarrow_fire" instance_id="ACT1041312597979"/>
<ACTION_OCCURRENCE m_id="16" RELATED_TO="" TAG_DESCRIPTOR="dunmarrow_destruction" instance_id="ACT1043744400153"/>
<NON_HUMAN_PART m_id="17" RELATED_TO="" TAG_DESCRIPTOR="dunmarrow_mill" instance_id="NON1040882943905"/>
<LOC_GEO m_id="18" RELATED_TO="" TAG_DESCRIPTOR="dunmarrow_town" instance_id="LOC1041510238640"/>
<TIME_OF_THE_DAY m_id="19" RELATED_TO="" TAG_DESCRIPTOR="dunmarrow_night" instance_id="TIM1040186005828"/>
<HUMAN_PART_PER m_id="20" RELATED_TO="" TAG_DESCRIPTOR="dunmarrow_firefighters" instance_id="HUM1043800031147"/>
<ACTION_OCCURRENCE m_id="21" RELATED_TO="" TAG_DESCRIPTOR="dunmarrow_fight" instance_id="ACT1040996569733"/>
<LOC_FAC m_id="22" RELATED_TO="" TAG_DESCRIPTOR="dunmarrow_site" instance_id="LOC1042141300720"/>
<TIME_DURATION m_id="23" RELATED_TO="" TAG_DESCRIPTOR="dunmarrow_hours" instance_id="TIM1042429979486"/>
<HUMAN_PART_PER m_id="24" RELATED_TO="" TAG_DESCRIPTOR="dunmarrow_investigators" instance_id="HUM1041410942634"/>
<ACTION_REPORTING m_id="25" RELATED_TO="" TAG_DESCRIPTOR="dunmarrow_blame" instance_id="ACT1043933375602"/>
<NON_HUMAN_PART m_id="26" RELATED_TO="" TAG_DESCRIPTOR="dunmarrow_boiler" instance_id="NON1041363059977"/>
</Markables>
<Relations>
<CROSS_DOC_COREF r_id="1" note="ACT1041312597979">
  <source m_id="1"/>
  <source m_id="8"/>
  <source m_id="13"/>
  <target m_id="15"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="2" note="ACT1043744400153">
  <source m_id="2"/>
  <target m_id="16"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="3" note="NON1040882943905">
  <source m_id="3"/>
  <target m_id="17"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="4" note="LOC1041510238640">
  <source m_id="4"/>
  <target m_id="18"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="5" note="TIM1040186005828">
  <source m_id="5"/>
  <target m_id="19"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="6" note="HUM1043800031147">
  <source m_id="6"/>
  <target m_id="20"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="7" note="ACT1040996569733">
  <source m_id="7"/>
  <target m_id="21"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="8" note="LOC1042141300720">
  <source m_id="9"/>
  <target m_id="22"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="9" note="TIM1042429979486">
  <source m_id="10"/>
  <target m_id="23"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="10" note="HUM1041410942634">
  <source m_id="11"/>
  <target m_id="24"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="11" note="ACT1043933375602">
  <source m_id="12"/>
  <target m_id="25"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="12" note="NON1041363059977">
  <source m_id="14"/>
  <target m_id="26"/>
</CROSS_DOC_COREF>
</Relations>
</Document>
